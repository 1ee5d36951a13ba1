from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support import dailies
from tests.support.coaching import thrown_away, worker  # noqa: F401
from tests.support.plays import act


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_lost_game_is_explained_and_taken_back(new_page, member, eager_tasks, worker):  # noqa: F811
    game = thrown_away(member)
    page = new_page(member)
    page.goto(f"/games/{game.pk}/")
    press(page, "Coach")
    press(page, "Can I still win?")
    expect(page.locator("#coach-answer b")).to_have_text("No.")

    page.get_by_role("link", name="Review the whole game").click()
    expect(page.get_by_role("heading", level=2)).to_contain_text("threw it away", timeout=90_000)
    press(page, "Your move")
    expect(page.locator(".stock.is-hint")).to_be_visible()
    press(page, "Later")
    expect(page.locator(".moment-head .badge")).to_have_text("Lost")
    press(page, "Key move")
    expect(page.locator(".card.is-hint")).to_be_visible()
    assert not Axe().run(page).response["violations"]

    page.get_by_role("link", name="Back to the table").click()
    press(page, "Coach")
    press(page, "Take me back")
    expect(page.locator("#coach")).to_be_hidden()
    expect(page.locator("[data-toast]")).to_contain_text("You can win from here")
    press(page, "Coach")
    press(page, "Can I still win?")
    expect(page.locator("#coach-answer b")).to_have_text("Yes.")


def test_on_a_daily_it_asks_first_and_owns_up_when_no_worker_runs(new_page, member):
    game = act(dailies.begin(member), "d")
    page = new_page(member)
    page.goto(f"/games/{game.pk}/")
    press(page, "Coach")
    press(page, "Can I still win?")
    press(page, "Accept and ask")
    expect(page.locator("[data-trouble]")).to_contain_text("no worker is running")
    game.refresh_from_db()
    assert not game.assisted
