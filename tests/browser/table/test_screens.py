"""Every table fits every screen, and every card on it can be read and picked."""

import pytest
from playwright.sync_api import expect

from solver.rules import VARIANTS
from solver.rules.cards import PACK
from tests.support.plays import act, start
from tests.support.table import PHONE, SIDEWAYS, lay_out

SIZES = [(360, 640), (640, 360), (768, 1024), (1280, 800)]

FAULTS = """() => {
    const boxes = (selector) => [...document.querySelectorAll(selector)].map((element) =>
        Object.assign(element.getBoundingClientRect(), {name: element.ariaLabel ?? element.title}));
    const faults = [];
    const page = document.documentElement;
    if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) faults.push("scrolls");
    for (const box of boxes("[data-pile] > *, .tool")) {
        const inside = box.left >= 0 && box.top >= 0
            && box.right <= innerWidth + .5 && box.bottom <= innerHeight + .5;
        if (!inside) faults.push(`${box.name} is off the screen`);
        if (box.width < 33.5) faults.push(`${box.name} is narrow`);
    }
    const parts = boxes("[data-pile], .tool, .figures");
    parts.forEach((a, index) => parts.slice(index + 1).forEach((b) => {
        const across = a.left < b.right - .5 && b.left < a.right - .5;
        const down = a.top < b.bottom - .5 && b.top < a.bottom - .5;
        if (across && down) faults.push(`${a.name} on ${b.name}`);
    }));
    const [undo] = boxes(".tool[data-action=undo]");
    for (const box of boxes(".tool[data-new-deal], .tool[data-action=restart]")) {
        if (Math.hypot(box.x - undo.x, box.y - undo.y) < 90) faults.push(`${box.name} is by Undo`);
    }
    return faults;
}"""


def test_every_variant_fits_every_screen(sit, member):
    page = sit().page
    for index, key in enumerate(VARIANTS):
        game = act(start(member, key, 7), "d", "d")
        page.goto(f"/games/{game.pk}/")
        for width, height in SIZES[:: 1 if index % 2 else -1]:
            page.set_viewport_size({"width": width, "height": height})
            for _ in ("right-handed", "left-handed"):
                assert page.evaluate(FAULTS) == [], (key, width, height)
                page.evaluate("document.documentElement.toggleAttribute('data-left-handed')")


def test_eight_columns_lie_in_two_rows_upright_and_one_sideways(sit):
    page = sit(**PHONE).page
    tops = "columns => columns.map(column => Math.round(column.getBoundingClientRect().top))"
    upright = page.locator(".column").evaluate_all(tops)
    assert upright == [upright[0]] * 4 + [upright[4]] * 4
    assert upright[0] < upright[4]
    page.set_viewport_size(SIDEWAYS["viewport"])
    assert len(set(page.locator(".column, .foundation:first-child").evaluate_all(tops))) == 1


@pytest.mark.parametrize("phone", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_a_column_of_35_fans_out_so_that_every_card_can_be_picked(sit, phone):
    seat = sit(lay_out(" ".join(PACK[4:39]) + " / 8S", stock="QD"), **phone)
    assert seat.page.evaluate(FAULTS) == []
    seat.page.touchscreen.tap(*seat.point(1, 20))
    expect(seat.page.locator(".is-fanned")).to_be_visible()
    assert seat.actions == []
    reachable = seat.page.locator(".is-fanned .card").evaluate_all(
        """cards => cards.filter((card) => {
            const {left, top, width, height} = card.getBoundingClientRect();
            const hit = (y) => document.elementFromPoint(left + width / 2, y) === card;
            return width >= 40 && height >= 40 && hit(top + 2) && hit(top + height - 2);
        }).length"""
    )
    assert reachable == 35
    seat.card("7S").tap()
    assert seat.settled().actions == ["1-2x20"]
    expect(seat.page.locator(".is-fanned")).to_have_count(0)


@pytest.mark.parametrize("phone", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_no_rank_or_suit_is_covered_at_the_tightest_overlap(sit, phone):
    position = lay_out(" ".join(PACK[4:30]), key="lady-jane", waste="TH TD TS", stock="QD")
    page = sit(position, **phone).page
    covered = page.locator("[data-card]").evaluate_all(
        """cards => cards.filter((card) => {
            const [box, corner] = [card.getBoundingClientRect(), getComputedStyle(card, "::after")];
            const x = box.left + parseFloat(corner.left) + parseFloat(corner.width) * .95;
            const y = box.top + parseFloat(corner.top) + parseFloat(corner.height) * .8;
            return document.elementFromPoint(x, y) !== card || parseFloat(corner.height) < 10;
        }).map((card) => card.dataset.card)"""
    )
    assert covered == []


def test_the_four_colour_pack_keeps_a_warm_pair_and_a_dark_pair(sit):
    page = sit(lay_out("9C / 9S / 9H / 9D"), preferences={"four_colour": True}).page
    inks = page.locator("[data-card]").evaluate_all(
        """async (cards) => {
            const sheet = new Image(832, 216);
            sheet.src = getComputedStyle(cards[0], "::after").backgroundImage.slice(5, -2);
            await sheet.decode();
            const canvas = new OffscreenCanvas(832, 216).getContext("2d");
            canvas.drawImage(sheet, 0, 0, 832, 216);
            return cards.map((card) => {
                const row = Number(getComputedStyle(card).getPropertyValue("--suit"));
                return [...canvas.getImageData(48, row * 36 + 18, 1, 1).data].slice(0, 3);
            });
        }"""
    )
    assert len({tuple(ink) for ink in inks}) == 4
    assert all(max(ink) < 100 for ink in inks[:2])
    assert all(red > 180 and red > 2 * green > 0 and blue < 60 for red, green, blue in inks[2:])
