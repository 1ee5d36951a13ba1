"""What a review makes of its proofs and estimates."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.coach import estimates, services
from games.coach.models import Estimate
from tests.support.coaching import thrown_away
from tests.support.plays import act, set_position, start
from tests.support.positions import position_of


def reviewed(worker, game):
    return worker.answer(lambda: services.review(game.player, game.pk), lambda found: found.done)


def estimated(worker, game, **parts):
    reviewed(worker, game)
    Estimate.objects.update(parts=Estimate.objects.get().parts | parts)
    return services.review(game.player, game.pk)


def test_the_graph_comes_first_and_has_a_chance_for_each_position(worker, guest):
    game = thrown_away(guest)
    assert services.review(guest, game.pk).chances == []
    worker.run()
    early = services.review(guest, game.pk)
    assert (early.done, len(early.chances)) == (False, 25)
    chances = reviewed(worker, game).chances
    assert chances[-1] == 0 < max(chances) <= 1


def test_a_move_that_lost_only_as_the_cards_lay_is_no_mistake(worker, member_client, member):
    game = act(thrown_away(member), "resign")
    review = estimated(worker, game, mistakes=[])
    assert (review.mistakes, review.lost_unseen) == ([], review.losing_turn)
    assert review.losing_turn.start.position.stock
    assert "<h2>Bad luck</h2>" in member_client.get(f"/coach/{game.pk}/").text


def test_one_that_the_estimate_blames_too_is_a_proved_mistake(worker, guest):
    game = thrown_away(guest)
    losing = reviewed(worker, game).losing_turn
    drops = [[index, [0.6, 40], [0.2, 20], "d"] for index in (0, 1, 2, losing.index)]
    mistakes = estimated(worker, game, mistakes=drops).mistakes
    assert [(turn.index, turn.proved) for turn in mistakes] == [
        (losing.index, True),
        (0, False),
        (1, False),
    ]
    assert mistakes[0].better == losing.better


def test_a_win_is_set_against_a_shorter_line(worker, member_client, member):
    ending = position_of("australian", ["KH QH", "JH", "TH"], home="KC KS KD 9H")
    game = set_position(start(member, "australian", 3, assists=False), ending)
    game.moves = ending.cards_home
    game.save()
    game = act(game, "2-1", "undo", "3-2", "2-1x2", "finish")
    review = reviewed(worker, game)
    assert [turn.move_number for turn in review.wasted] == [1, 2]
    assert (review.moves_undone, review.shorter_win) == (2, game.moves - 4)
    page = member_client.get(f"/coach/{game.pk}/").text
    assert f"Won in {game.moves} moves; {game.moves - 4} would do" in page


def test_an_estimate_is_made_again_once_the_game_moves_on(worker, guest):
    game = act(start(guest, "australian", 3), "d")
    assert len(reviewed(worker, game).chances) == 2
    assert len(reviewed(worker, act(game, "d")).chances) == 3
    assert Estimate.objects.count() == 1


def test_a_lost_message_is_sent_again_and_a_claimed_part_is_not_made_twice(
    worker, guest, time_machine, monkeypatch
):
    sent = []
    monkeypatch.setattr(estimates, "enqueue", lambda task, pk, **_: sent.append(pk))
    time_machine.move_to(timezone.now(), tick=False)
    game = thrown_away(guest)
    for _ in range(2):
        estimates.ask(game)
    Estimate.objects.update(claimed_until=timezone.now() + timedelta(seconds=6))
    estimates.estimate_next_part(sent[0])
    assert (len(sent), Estimate.objects.get().parts) == (1, {})
    time_machine.shift(7)
    estimates.ask(game)
    assert len(sent) == 2


@pytest.mark.parametrize(("days", "kept"), [(29, 1), (31, 0)])
def test_estimates_are_kept_for_thirty_days(guest, time_machine, days, kept):
    estimates.ask(start(guest))
    time_machine.move_to(timezone.now() + timedelta(days))
    estimates.prune()
    assert Estimate.objects.count() == kept
