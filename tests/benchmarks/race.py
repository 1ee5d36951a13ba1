"""What a race costs: BASELINE=CHECKOUT pytest -s tests/benchmarks/race.py [-k NAME]"""

import html
import re
import statistics
import time
from collections import Counter

from django.utils import timezone

import patience_site.wsgi  # noqa: F401  (freezes start-up objects, as in a real server)
from games.race import actions, services
from solver.race import Level, Mode
from tests.browser.conftest import *  # noqa: F403
from tests.browser.race import racing
from tests.support.baseline import both_sites, cpu_seconds, log_members_in
from tests.support.visitor import Visitor

ROUNDS, POLLS = 10, 200

_NOTE_CHANGES = """() => {
  window.times = [];
  document.addEventListener("table:changed", () => times.push(Date.now()));
  document.addEventListener("pointerup", () => (window.pressed = Date.now()));
}"""


def report(what, seconds):
    cuts = statistics.quantiles([1000 * each for each in seconds], n=100, method="inclusive")
    print(
        f"\n{what}: median {cuts[49]:.0f} ms, 99th percentile {cuts[98]:.0f} ms, "
        f"worst {1000 * max(seconds):.0f} ms of {len(seconds)}"
    )


def test_requests_that_carry_a_decision_of_the_top_bot(member, member_client, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    seconds = []
    member_client.get(services.start_race(member, Mode.TURNS, Level.HARD).race.get_absolute_url())
    for _ in range(10):
        table = services.start_race(member, Mode.TURNS, Level.HARD)
        while table.race.status == "playing":
            if table.legal:
                choice = next((action for action in table.legal if "-" in action), table.legal[0])
                actions.act(member, table.race.pk, choice, table.version)
            else:
                time_machine.move_to(table.race.bot_due_at, tick=False)
                began = time.thread_time()
                member_client.get(f"/race/{table.race.pk}/state/")
                seconds.append(time.thread_time() - began)
            table = actions.look(member, table.race.pk)
    report("Processor time of a poll with a decision", seconds)


def test_delay_until_a_friend_sees_a_move(new_page):
    mover, watcher = new_page(), new_page()
    racing.seat_friends(mover, watcher, "simultaneous")
    for page in (mover, watcher):
        page.evaluate(_NOTE_CHANGES)
    seconds = []
    for turned in range(1, 25):
        # Spreads the presses over the watcher's polling cycle.
        mover.wait_for_timeout(17 * turned)
        mover.locator('[data-pile="s"]').click()
        while watcher.evaluate("times.length") < turned:
            watcher.wait_for_timeout(50)
        seconds.append((watcher.evaluate("times.at(-1)") - mover.evaluate("pressed")) / 1000)
    report("From a press to the friend's table", seconds)


def test_a_poll_with_no_news():
    """Two friends poll their table. The sites take turns, and the first round warms them up."""
    web, database = Counter(), Counter()
    with both_sites(PATIENCE_WEB_WORKERS="1") as sites:
        friends = {
            name: [Visitor(site, {"sessionid": key}) for key in log_members_in(site, 2)]
            for name, site in sites.items()
        }
        for counted in (False, *[True] * ROUNDS):
            for name, site in sites.items():
                path, stamps = seat_friends(*friends[name])
                pids = site.processes["web"].pid, site.postgres.pid
                before = [cpu_seconds(pid) for pid in pids]
                for visitor, stamp in stamps * (POLLS // 2):
                    reply = visitor.get(f"{path}state/", params={"stamp": stamp})
                    assert reply.status_code == 204
                for total, pid, earlier in zip((web, database), pids, before, strict=True):
                    total[name] += (cpu_seconds(pid) - earlier) * counted
    for what, total in (("web", web), ("Postgres", database), ("both", web + database)):
        now, release = (1000 * total[name] / (ROUNDS * POLLS) for name in ("now", "release"))
        print(f"\n{what}: {now:.2f} ms of CPU, {now / release:.2f} of {release:.2f} ms", end="")


def seat_friends(host, friend):
    """The address of their new race, and the stamp on each one's table."""
    form = {"mode": "turns", "against": "friend"}
    path = host.post("/race/new/", data=form, allow_redirects=False).headers["Location"]
    host.get(path)
    friend.post(f"{path}join/")
    stamp = re.compile('data-stamp="(.*?)"')
    return path, [(v, html.unescape(stamp.search(v.get(path).text)[1])) for v in (host, friend)]
