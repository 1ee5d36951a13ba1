import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.records import tally
from solver.rules import VARIANTS
from tests.support.dailies import DAY, MONDAY, enter, local, make_board, monday
from tests.support.plays import act, one_move_from_winning, set_position, start

__all__ = ["monday"]
pytestmark = pytest.mark.usefixtures("transactional_db", "monday")


def test_play_win_share_and_find_my_name(new_page, member):
    board = make_board()
    page = new_page(member, permissions=["clipboard-read", "clipboard-write"])
    page.goto("/daily/")
    page.get_by_role("button", name="Play Adelaide").click()
    page.wait_for_url("**/daily/adelaide/")
    set_position(member.games.get(), one_move_from_winning(board.rules))
    page.reload()
    page.locator(".column [data-card=KD]").click()

    expect(page.locator("[data-streak]")).to_have_text("1")
    page.get_by_role("button", name="Share your result").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert "1-day streak" in page.evaluate("navigator.clipboard.readText()")
    page.get_by_role("link", name="See the ranking").click()
    expect(page.locator("tr[aria-current]")).to_contain_text("wren")


def test_boards_appear_by_themselves_and_the_day_turns_by_the_servers_clock(page, time_machine):
    time_machine.move_to(local(MONDAY, 23, 50), tick=False)
    page.clock.install(time=0)
    page.goto("/daily/")
    expect(page.get_by_role("timer")).to_contain_text("9:")
    for key in VARIANTS:
        make_board(key)
    page.clock.fast_forward("04")
    expect(page.get_by_role("link", name="Log in to play")).to_have_count(6)

    time_machine.shift(601)
    page.clock.fast_forward("10:00")
    expect(page.get_by_role("timer")).to_have_text("0:00")
    page.clock.fast_forward("10")
    expect(page.get_by_text("Tuesday 2 March 2027")).to_be_visible()


def test_a_replay_steps_jumps_and_plays(new_page, member):
    game = act(start(member, "australian"), "d", "d", "undo", "d", "d", "resign")
    page = new_page(member)
    page.goto(f"/replays/{game.pk}/")
    caption = page.locator("#caption")
    page.get_by_role("link", name="Next move").click()
    page.keyboard.press("ArrowRight")
    expect(caption).to_contain_text(f"Move 2 of {game.moves}")

    page.get_by_label("Speed").select_option(label="Fast")
    page.get_by_role("button", name="Play").click()
    expect(caption).to_contain_text("The game ended here")
    top = page.locator(".waste [data-card]").last
    expect(top).to_have_attribute("data-card", game.position.waste[-1])
    page.get_by_role("slider").fill("0")
    expect(page.locator("[data-card]")).to_have_count(28)


def test_pages_fit_a_phone_and_pass_the_accessibility_checks(new_page, make_member):
    member = make_member("W" * 40)
    board = make_board(day=MONDAY - DAY)
    enter(member, board, assisted=True, seconds=40_000)
    enter(member, make_board(), score=30)
    make_board("outback")
    tally.rebuild(member.pk)
    game = act(start(member), "d", "resign")
    page = new_page(member, viewport={"width": 360, "height": 640})
    paths = ["/daily/", "/daily/outback/", board.get_absolute_url(), "/daily/archive/", "/streaks/"]
    for path in [*paths, "/records/", "/records/adelaide/", f"/replays/{game.pk}/"]:
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
        faults = Axe().run(page)
        assert faults.violations_count == 0, f"{path}: {faults.generate_report()}"
