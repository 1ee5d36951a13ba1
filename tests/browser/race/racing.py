"""Driving a race page as a player would."""

from playwright.sync_api import expect

from games.race.models import Race

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
FORMS = {"turns": "In turns", "simultaneous": "Simultaneous"}

# Whole games would otherwise spend most of their time between polls.
_QUICK_TIMERS = """{
  const later = setTimeout;
  window.setTimeout = (work, ms, ...rest) => later(work, ms < 1000 ? ms / 5 : ms, ...rest);
}"""

# Where to press next: a card that can move, else the stock, else Pass or Finish.
_NEXT_PRESS = """() => {
  if (document.querySelector("[data-status=over]")) return "over";
  if (document.querySelector("[data-busy]")) return null;
  const wanted = ["[data-card][data-moves]", ".stock [data-moves]", ".prompt [data-action]"];
  const target = wanted.map((selector) => document.querySelector(selector)).find(Boolean);
  const box = target?.getBoundingClientRect();
  return box && [box.left + box.width / 2, box.top + box.height / 2];
}"""


def hurry(page):
    page.add_init_script(_QUICK_TIMERS)
    page.emulate_media(reduced_motion="reduce")
    return page


def choose(page, mode, button):
    page.goto("/race/")
    page.get_by_role("form", name=FORMS[mode]).get_by_role("button", name=button).click()


def seat_friends(host, friend, mode):
    choose(host, mode, "Invite a friend")
    friend.goto(host.get_by_label("Send them this link").input_value())
    friend.get_by_role("button", name="Join the race").click()
    for page in (host, friend):
        expect(page.locator("[data-status=playing]")).to_be_attached()


def race_at(page):
    return Race.objects.get(pk=page.url.split("/")[-2])


def play_to_the_end(*pages):
    """Each page presses whatever it can until all show the outcome."""
    for _ in range(20_000):
        presses = [page.evaluate(_NEXT_PRESS) for page in pages]
        if all(press == "over" for press in presses):
            return
        for page, press in zip(pages, presses, strict=True):
            if isinstance(press, list):
                page.mouse.click(*press)
        pages[0].wait_for_timeout(25)
    raise AssertionError("The race did not end.")


def final_counts(page):
    counts = page.locator(".race-outcome dd")
    expect(counts).to_have_count(2)
    return [int(text) for text in counts.all_inner_texts()]


def cards_in(page, pile):
    return page.locator(f'[data-pile="{pile}"] [data-card]')
