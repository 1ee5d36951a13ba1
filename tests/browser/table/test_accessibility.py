"""axe-core finds no WCAG 2.2 AA fault on any page, light or dark."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.accounts.models import Player
from games.daily import days
from games.race import services as races
from solver.rules import VARIANTS
from tests.support.dailies import DAY, enter, make_board, win_today
from tests.support.plays import act, start
from tests.support.table import PHONE, SHORT_DEAL, lay_out, list_short_deal

# Light is checked by every rule. Dark changes only colours, so only those rules run again.
CHECK = """async () => {
    const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const rules = {light: tags, dark: ["color-contrast", "link-in-text-block"]};
    const faults = [];
    for (const [theme, runOnly] of Object.entries(rules)) {
        document.documentElement.dataset.theme = theme;
        const options = {runOnly, resultTypes: ["violations"], elementRef: true};
        const {violations} = await axe.run(options);
        for (const {id, nodes} of violations) for (const {element, html} of nodes) {
            const overlappedCard = id === "target-size" && element.matches(".pile > .card");
            if (!overlappedCard) faults.push(`${theme}, ${id}: ${html.slice(0, 150)}`);
        }
    }
    return faults;
}"""

AXE = Axe().axe_script


def faults_on(page):
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate(AXE)
    return page.evaluate(CHECK)


def faults_along(page, paths):
    found = {}
    for path in paths:
        status = page.goto(path).status
        assert status == (404 if path == "/nowhere/" else 200), path
        if faults := faults_on(page):
            found[path] = faults
    return found


def test_pages_for_a_visitor(new_page):
    paths = [
        "/",
        "/rules/lady-jane/",
        "/learn/adelaide/",
        "/daily/",
        "/privacy/",
        "/race/",
        "/race/rules/",
        "/accounts/login/",
        "/accounts/signup/",
        "/accounts/password/reset/",
        "/nowhere/",
    ]
    assert faults_along(new_page(reduced_motion="reduce", **PHONE), paths) == {}


def test_pages_for_a_member(new_page, member, make_member):
    list_short_deal()
    for key in VARIANTS:
        make_board(key)
    won = win_today(member, "australian")
    closed = make_board("australian", days.today() - 2 * DAY)
    enter(make_member("finch"), closed, score=52)
    given_up = act(start(member, "australian", SHORT_DEAL), "d", "resign")
    turns = races.parse_mode("turns")
    paths = [
        "/daily/",
        "/daily/outback/",
        f"/daily/australian/{days.today()}/",
        f"/daily/australian/{closed.day}/",
        "/daily/archive/",
        "/streaks/",
        "/players/wren/",
        "/players/wren/australian/",
        f"/games/{won.pk}/",
        f"/replays/{given_up.pk}/",
        f"/coach/{given_up.pk}/",
        "/deals/australian/",
        f"/deals/australian/{SHORT_DEAL}/",
        f"/race/{races.start_race(member, turns, races.parse_level(None)).race.pk}/",
        f"/race/{races.start_race(Player.objects.create(), turns, None).race.pk}/",
        f"/race/{races.start_race(member, races.parse_mode('simultaneous'), None).race.pk}/",
        "/reminders/",
        "/accounts/settings/",
        "/accounts/email/",
        "/accounts/password/change/",
        "/accounts/delete/",
    ]
    assert faults_along(new_page(member, reduced_motion="reduce"), paths) == {}


def test_the_table_and_its_dialogs(sit):
    seat = sit(lay_out("4C 7S / 8S", waste="5D 9D", home="2H"), **PHONE)
    page = seat.page
    seat.card("7S").tap()
    assert faults_on(seat.settled().page) == []
    for dialog in page.locator("dialog").all():
        dialog.evaluate("dialog => dialog.showModal()")
        expect(dialog.locator(".spinner")).to_have_count(0)
        assert faults_on(page) == [], dialog.get_attribute("id")
        page.keyboard.press("Escape")

    # The check itself must be able to fail.
    page.locator(".table-home img").evaluate("image => image.removeAttribute('alt')")
    assert any("image-alt" in fault for fault in faults_on(page))
