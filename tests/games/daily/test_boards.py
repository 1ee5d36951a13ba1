"""Workers choosing boards."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from games.daily import boards, tasks
from games.daily.models import Board
from solver.results import Appraisal, Difficulty, Verdict
from solver.rules import TURN, VARIANTS, deal, parse_line, replay
from tests.support.dailies import DAY, MONDAY, local

pytestmark = pytest.mark.usefixtures("db", "monday")


def any_deal(variant, numbers, wanted):
    return Appraisal(next(iter(numbers)), Verdict.WON, (TURN,), wanted, True)


@pytest.fixture
def use_solver(monkeypatch):
    def use(find):
        monkeypatch.setattr("solver.appraisal.find_fair_deal", find)

    use(any_deal)
    return use


def test_a_real_board_has_a_secret_number_and_a_line_that_wins():
    boards.make_board(VARIANTS["adelaide"], MONDAY)
    board = Board.objects.get()
    line = parse_line(board.line)
    assert replay(deal(board.rules, int(board.deal)), line).won
    assert 17 <= len(board.deal) <= 19
    assert board.par == len(line)


def test_today_comes_first_and_then_a_week_of_varied_grades(use_solver, eager_tasks):
    assert boards.days_in_hand(MONDAY) == 0
    tasks.prepare_boards.delay()

    made = list(Board.objects.order_by("pk"))
    assert [(board.day, board.variant) for board in made[:6]] == [(MONDAY, k) for k in VARIANTS]
    assert len({board.deal for board in made}) == 48
    assert {board.grade for board in made} == set(Difficulty)
    assert boards.days_in_hand(MONDAY) == 8


def test_a_turn_ends_when_its_time_is_up_but_not_before_today_is_done(use_solver, monkeypatch):
    monkeypatch.setattr(boards, "_TURN_SECONDS", -1)
    assert boards.prepare() is True
    assert boards.days_in_hand(MONDAY) == 1
    assert Board.objects.count() == 6
    assert boards.prepare() is True
    assert Board.objects.count() == 7


def test_with_nothing_to_do_it_costs_two_queries(use_solver, django_assert_num_queries):
    while boards.prepare():
        pass
    with django_assert_num_queries(2):
        assert boards.prepare() is False


def test_after_a_long_downtime_today_still_appears(use_solver, time_machine):
    boards.prepare()
    later = MONDAY + 15 * DAY
    time_machine.move_to(local(later))
    boards.prepare()
    assert boards.find_board(VARIANTS["roosevelt"], later).day == later


def test_a_search_that_finds_nothing_holds_up_no_other_and_is_tried_again(use_solver):
    use_solver(lambda v, *rest: None if v.key == "roosevelt" else any_deal(v, *rest))
    boards.prepare()
    assert Board.objects.filter(day=MONDAY).count() == 5
    assert boards.days_in_hand(MONDAY) == 0

    use_solver(any_deal)
    boards.prepare()
    assert boards.days_in_hand(MONDAY) == 1


def test_after_a_worker_is_killed_midway_the_next_carries_on(use_solver, time_machine):
    def die(variant, *rest):
        if variant.key == "roosevelt":
            raise SystemExit
        return any_deal(variant, *rest)

    use_solver(die)
    with pytest.raises(SystemExit):
        tasks.prepare_boards()
    use_solver(any_deal)
    tasks.prepare_boards()
    assert Board.objects.count() == 3  # For all this one knows, the first is still at work.

    time_machine.shift(31)
    tasks.prepare_boards()
    assert boards.days_in_hand(MONDAY) == 1


def test_two_workers_racing_make_one_board(postgres_only, transactional_db, use_solver):
    both_searching = Barrier(2, timeout=60)

    def find(*arguments):
        both_searching.wait()
        return any_deal(*arguments)

    def work(_):
        try:
            boards.make_board(VARIANTS["adelaide"], MONDAY)
        finally:
            connection.close()

    use_solver(find)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(work, range(2)))
    assert Board.objects.count() == 1
