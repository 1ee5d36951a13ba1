import pytest

from games.daily import fairness, rankings, streaks
from games.daily.models import Board
from games.play import actions, log, services
from games.records import tally
from tests.support.dailies import begin, local, solved_board
from tests.support.plays import act, win

pytestmark = pytest.mark.usefixtures("monday")


@pytest.fixture
def board(db, time_machine):
    """Its line on file is not the one that these players follow."""
    board = solved_board()
    time_machine.move_to(local(board.day), tick=False)
    Board.objects.update(line="d")
    return Board.objects.get()


def win_in(player, seconds, time_machine, *, hinted=False, detour=()):
    game = begin(player)
    if hinted:
        services.mark_assisted(game)
    time_machine.shift(seconds)
    return win(act(game, *detour))


def entry(board, player):
    return rankings.ranking(board, player).mine


def test_repeating_the_boards_own_line_is_assisted(member, time_machine):
    board = solved_board()
    assert win_in(member, 600, time_machine).assisted
    assert entry(board, member).tier.word == "assisted"
    assert tally.records_of(member)["adelaide"].best.assisted
    assert streaks.streaks_of(member)[""].current == 1


def test_repeating_a_hinted_game_is_assisted_and_repeating_an_unaided_one_is_not(
    board, make_member, time_machine
):
    first, twin, hinted, copier = map(make_member, ("first", "twin", "hinted", "copier"))
    win_in(first, 600, time_machine)
    win_in(twin, 600, time_machine)
    win_in(hinted, 600, time_machine, hinted=True)
    win_in(copier, 600, time_machine, detour=["d", "d", "undo", "redo", "restart", "d", "undo"])
    tiers = [entry(board, player).tier.word for player in (first, twin, hinted, copier)]
    assert tiers == ["clean", "clean", "assisted", "assisted"]


def test_only_a_pace_beyond_any_hand_marks_a_program(board, make_member, time_machine):
    """All of the quick player's moves arrive in the same instant, as after a stalled line."""
    script, quick = make_member("script"), make_member("quick")
    game = win_in(script, 4, time_machine)
    by_hand = sum("-" in step.action for step in log.steps(game))
    win_in(quick, by_hand / fairness.MOST_CARD_MOVES_A_SECOND + 0.01, time_machine)
    ranked = [(e.name, e.result.by_program) for e in rankings.ranking(board, None).entries]
    assert ranked == [("quick", False), ("script", True)]
    assert streaks.streaks_of(script)[""].current == 1


def test_play_through_a_token_is_a_programs(board, member):
    game = begin(member)
    actions.act(member, game.pk, ["d"], game.version, by_token=True)
    assert entry(board, member).result.by_program
