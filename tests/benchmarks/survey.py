"""Survey throughput with one worker and with two: deploy/test -s tests/benchmarks/survey.py"""

import time

from tests.support.servers import wait_for
from tests.support.stacks import Production, open_folder

FIRST, COUNT = 100_001, 200
OURS = f"FROM deals_deal WHERE variant = 'outback' AND number >= {FIRST}"


def deals_per_second(site):
    """Both runs search the same deals."""
    site.query(f"DELETE {OURS}")
    site.query(
        f"UPDATE deals_survey SET reached = {FIRST - 1}, requested_to = {FIRST - 1 + COUNT}"
        " WHERE variant = 'outback'"
    )
    wait_for(lambda: site.query("SELECT 1 FROM deals_claim"))
    started = time.perf_counter()
    while len(numbers := site.query(f"SELECT number {OURS} ORDER BY 1")) < COUNT:
        time.sleep(0.25)
    assert numbers == [(number,) for number in range(FIRST, FIRST + COUNT)]
    return COUNT / (time.perf_counter() - started)


def test_one_worker_against_two():
    with open_folder() as folder, Production(folder) as site:
        site.deploy().wait_for_boards()
        site.wait_for_catalogue()
        one = deals_per_second(site)
        site.start("survey", "second")
        workers = "SELECT worker FROM common_heartbeat WHERE queue = 'survey'"
        wait_for(lambda: len(site.query(workers)) == 2)
        two = deals_per_second(site)
    print(f"\nOutback deals a second: {one:.1f} with one worker, {two:.1f} with two")
