"""The buttons, keys and panels around the board."""

import re

from playwright.sync_api import expect

from games.play.models import Game
from solver.rules import VARIANTS
from tests.support.dailies import begin
from tests.support.plays import one_move_from_winning
from tests.support.table import lay_out


def test_one_undo_passes_back_over_automatic_moves_and_redo_returns(sit):
    seat = sit(lay_out("9C 2H AH 7S / 8S", stock="8C"))
    expect(seat.button("Undo")).to_be_disabled()
    seat.click(1)
    seat.button("Undo").click()
    assert seat.settled().shown(1) == "9C 2H AH 7S"
    expect(seat.button("Undo")).to_be_focused()
    seat.page.keyboard.press("r")
    assert (seat.settled().shown(1), seat.shown("f1")) == ("9C", "2H")


def test_lady_jane_turns_the_same_cards_after_an_undo(sit):
    seat = sit(lay_out("9C / 9D", key="lady-jane", stock="4H 5S 6C 7H", redeals=1))
    for expected in ("7H 6C 5S", "6C 5S 4H"):
        for keys in ("t", "ut"):
            seat.page.keyboard.type(keys)
            assert seat.settled().shown("w") == expected
    expect(seat.stock).to_have_text("Redeal")
    expect(seat.page.locator("[data-part=passes]")).to_have_text("1")
    seat.page.keyboard.type("ttt")
    expect(seat.stock).to_have_text("Spent")
    expect(seat.page.locator("[data-part=passes]")).to_have_text("0")


def test_arrows_move_and_the_focus_survives_a_move(sit):
    seat = sit(lay_out("4C 7S 9D / 8S", stock="QC"))
    press = seat.page.keyboard.press
    for key in ("ArrowRight", "ArrowRight", "ArrowLeft", "ArrowUp"):
        press(key)
    expect(seat.button("Seven of spades")).to_be_focused()
    press("Space")
    expect(seat.page.get_by_role("log")).to_contain_text("It can go to column 2")
    press("Escape")
    expect(seat.page.locator(".is-selected")).to_have_count(0)
    press("Enter")
    expect(seat.page.get_by_role("log")).to_have_text("Seven of spades and 1 more to column 2.")
    expect(seat.card("7S", 2)).to_be_focused()
    press("?")
    expect(seat.page.get_by_role("dialog", name="Keys")).to_be_visible()


def test_a_slip_onto_new_deal_or_replay_can_be_taken_back(sit):
    seat = sit(preferences={"winnable_only": False})
    page = seat.page
    page.keyboard.press("t")
    turned = seat.settled().game.snapshot
    seat.button("Replay deal").click()
    page.keyboard.press("u")
    assert seat.settled().game.snapshot == turned
    page.keyboard.press("n")
    page.get_by_role("link", name="Back to that game").click()
    expect(page).to_have_url(re.compile("/play/adelaide/7/$"))
    seat.assert_shows_the_servers_board()
    assert (seat.game.status, seat.game.snapshot) == ("playing", turned)


def test_pause_hides_the_cards_and_the_device_clock_changes_nothing(sit):
    seat = sit(lay_out("4C 7S / 8S", stock="QC JC"))
    seat.page.clock.set_system_time("2040-01-01")
    seat.page.keyboard.press("t")
    seat.button("Pause").click()
    expect(seat.page.locator("[data-card]")).to_have_count(0)
    seat.page.keyboard.press("t")
    expect(seat.toast).to_have_text("The game is paused.")
    seconds = int(seat.game.elapsed.total_seconds() + 0.05)
    face = seat.page.locator("[data-clock-face]")
    expect(face).to_have_text(f"{seconds // 60}:{seconds % 60:02}")
    seat.button("Resume").click()
    seat.assert_shows_the_servers_board()
    assert seat.actions == ["d", "pause", "resume"]


def test_a_stuck_game_says_so_and_can_be_given_up(sit):
    seat = sit(lay_out("4C 7S / 8S"))
    stuck = seat.page.locator("[data-stuck]")
    expect(stuck).to_have_count(0)
    seat.click(1)
    expect(stuck.get_by_role("link", name="New deal")).to_be_visible()
    stuck.get_by_role("button", name="Undo").click()
    expect(stuck).to_have_count(0)
    for name in ("More", "Give up", "Yes, give up"):
        seat.button(name).click()
    expect(seat.page.get_by_role("heading", name="Game over")).to_be_visible()
    assert seat.game.status == "resigned"


def test_closing_the_page_during_the_finish_keeps_the_win(sit):
    position = lay_out("KH QH / TH JH", key="australian", home="KC KS KD 9H")
    seat = sit(position, reduced_motion="no-preference")
    with seat.page.expect_response("**/actions/"):
        seat.click(2)
    seat.page.close()
    assert seat.game.status == "won"


def test_a_win_is_celebrated(sit):
    position = one_move_from_winning(VARIANTS["australian"])
    seat = sit(position, preferences={"sound": True}, reduced_motion="no-preference")
    seat.page.evaluate("""() => new MutationObserver(() => {
        window.thrown ||= document.querySelectorAll(".celebration .card").length;
    }).observe(document.querySelector("[data-table]"), {childList: true})""")
    seat.button("Finish").click()
    expect(seat.page.locator("#outcome")).to_contain_text("Your first win")
    assert seat.page.evaluate("thrown") == 52


def test_settings_apply_at_once_and_are_kept(sit, member):
    seat = sit(lay_out("4C 7S / 8S", stock="QC"))
    page = seat.page
    left_before = seat.stock.bounding_box()["x"]
    seat.button("Settings").click()
    for label in ("Left-handed layout", "Hide the clock", "Letter keys", "Dark"):
        with page.expect_response("**/preferences/"):
            page.get_by_label(label).click()
    seat.button("Close").click()
    assert seat.stock.bounding_box()["x"] > left_before + 300
    expect(page.locator("[data-clock-face]")).to_be_hidden()
    page.keyboard.press("t")
    assert seat.settled().actions == []
    member.refresh_from_db()
    assert (member.left_handed, member.hide_clock, member.theme) == (True, True, "dark")


def test_a_deal_can_be_linked_to_and_typed(sit):
    seat = sit(permissions=["clipboard-read", "clipboard-write"])
    page = seat.page
    seat.button("More").click()
    seat.button("Copy link").click()
    expect(page.get_by_text("Link copied.")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").endswith("/play/adelaide/7/")
    field = page.get_by_label("Play a deal by number")
    field.fill("<b>nought")
    field.press("Enter")
    expect(page.locator("#deal-error")).to_contain_text("“<b>nought” is not a deal number")
    field.fill(" #99,999,999,999,999,999,999 ")
    field.press("Enter")
    expect(page).to_have_url(re.compile(f"/play/adelaide/{'9' * 20}/$"))
    assert Game.objects.filter(deal="9" * 20).exists()


def test_a_daily_warns_before_its_first_hint_only(sit, member):
    seat = sit(lay_out("4C 7S / 8S", stock="QC"), game=begin(member))
    seat.page.keyboard.press("h")
    seat.button("Play on unaided").click()
    assert not seat.game.assisted
    seat.button("Hint").click()
    seat.button("Show the hint").click()
    expect(seat.toast).to_contain_text("A guess: Seven of spades to column 2")
    assert seat.game.assisted
    with seat.page.expect_response("**/hint/"):
        seat.button("Hint").click()
