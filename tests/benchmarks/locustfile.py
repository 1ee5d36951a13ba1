"""Players for Locust. They use the table's own routes; load.py starts the site and runs them."""

import json
import os
import random
import re
import time
import uuid
from pathlib import Path

import gevent
import gevent.ssl
from locust import FastHttpUser, constant, events, task
from locust.exception import StopUser

# "members" holds session keys; "games" holds [variant, deal, the gestures that win it].
PLAN = json.loads(Path(os.environ["LOAD_PLAN"]).read_text())
CSRF = "x" * 32
# Shared, or Locust would read every root certificate again for each player.
TLS = gevent.ssl.create_default_context()
TLS.check_hostname, TLS.verify_mode = False, gevent.ssl.CERT_NONE


class Member(FastHttpUser):
    abstract = True
    insecure = True  # The proxy's certificate is its own.
    ssl_context_factory = staticmethod(lambda cafile: TLS)

    def on_start(self):
        self.headers = {
            "Cookie": f"sessionid={PLAN['members'].pop()}; csrftoken={CSRF}",
            "X-CSRFToken": CSRF,
            "Origin": self.host,
        }

    def get(self, path, name):
        return self.client.get(path, headers=dict(self.headers), name=name)

    def post(self, path, name, **form):
        headers = {**self.headers, "HX-Request": "true"}
        return self.client.post(path, data=form, headers=headers, name=name)

    def sit_down(self, page):
        self.game = re.search(r"/games/[0-9a-f-]{36}/", page.text)[0]
        self.version = int(re.search(r'data-version="(\d+)"', page.text)[1])

    def act(self, action):
        form = {"action": action, "version": self.version, "key": uuid.uuid4().hex}
        self.post(f"{self.game}actions/", "move", **form)
        self.version += 1


class Winner(Member):
    """Wins one deal after another, with random pauses that average PLAN["pace"] seconds."""

    @task
    def win_a_game(self):
        variant, deal, gestures = random.choice(PLAN["games"])
        gevent.sleep(random.uniform(0, PLAN["pace"]))
        self.sit_down(self.get(f"/play/{variant}/{deal}/", "table"))
        for gesture in gestures:
            gevent.sleep(random.uniform(0, 2 * PLAN["pace"]))
            self.act(gesture)
        self.get(self.game, "result")


class Asker(Member):
    """Asks for hints on deals that nobody has searched, so each one needs a worker."""

    fixed_count = 1
    wait_time = constant(2)

    @task
    def ask_for_a_hint(self):
        variant = random.choice(PLAN["games"])[0]
        self.sit_down(self.get(f"/play/{variant}/{random.randrange(10**7, 10**15)}/", "table"))
        started = time.perf_counter()
        while self.post(f"{self.game}hint/", "hint poll").status_code == 202:
            gevent.sleep(0.15)
        events.request.fire(
            request_type="WAIT",
            name="hint",
            response_time=1000 * (time.perf_counter() - started),
            response_length=0,
        )


class MidnightPlayer(Member):
    """Looks at the new day's boards, starts one, and turns a card."""

    @task
    def open_the_daily(self):
        self.get("/daily/", "boards")
        self.client.post(
            "/daily/adelaide/", headers=dict(self.headers), name="start", allow_redirects=False
        )
        self.sit_down(self.get("/daily/adelaide/", "table"))
        self.act("d")
        if not PLAN["members"] and self.environment.runner.user_count == 1:
            gevent.spawn_later(1, self.environment.runner.quit)
        raise StopUser
