import pytest

from games.common.errors import NotFound
from games.common.offered import get_offered, offered_variants
from solver.rules import VARIANTS


def test_every_game_is_offered_unless_the_host_chooses():
    assert offered_variants() == list(VARIANTS.values())


def test_only_the_chosen_games_are_offered_in_the_usual_order(settings):
    settings.GAMES = ["outback", "adelaide"]
    assert [variant.key for variant in offered_variants()] == ["adelaide", "outback"]
    assert get_offered(" Outback").key == "outback"
    with pytest.raises(NotFound, match="does not offer Lady Jane"):
        get_offered("lady-jane")
