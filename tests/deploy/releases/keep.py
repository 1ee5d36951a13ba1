"""Adds this release's small database to the ones that test_transfer.py opens.

TEST_DATABASE=sqlite deploy/test tests/deploy/releases/keep.py
"""

import gzip
import json
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from importlib.metadata import version
from pathlib import Path

from allauth.account.models import EmailAddress
from django.conf import global_settings
from django.contrib.auth.models import Group, Permission
from django.db import connection
from django.test import Client
from django.utils import timezone

from games.api.tokens import make_token
from games.browse import verdicts
from games.common import heartbeat
from games.deals import survey
from games.deals.models import Claim, Survey
from games.play import hints, services
from games.race import services as races
from solver.rules import VARIANTS
from tests.deploy.releases import interface
from tests.support import races as racing
from tests.support.dailies import begin, local, solved_board
from tests.support.plays import act, start, win

SECRET_KEY = "the key that signs the sessions in the kept databases"


def test_keep_a_database(eager_tasks, settings, time_machine, client, make_member, tmp_path):
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    settings.SECRET_KEY, settings.SURVEY_SIZE = SECRET_KEY, 3
    wren, linnet = make_member("wren", email="wren@example.com"), make_member("linnet")
    Survey.objects.create(variant="adelaide", starter_loaded=True)
    survey.work(60, VARIANTS["adelaide"])
    for days_ago in (4, 3):
        time_machine.move_to(local(date.today() - timedelta(days_ago)))  # noqa: DTZ011
        solved_board()
        win(begin(wren))
        act(begin(linnet), "d", "resign")
        time_machine.shift(timedelta(days_ago))
    games = [
        win(start(wren, "lady-jane", 7)),
        act(start(wren, "outback", 2), "d", "d", "resign"),
        act(start(wren, "roosevelt", 10**20 - 1), "d", "d", "restart", "undo", "undo"),
        act(start(wren, "adelaide", 5000, assists=False), "d", "pause", "resume"),
    ]
    hints.hint(wren, games[-1].pk)
    services.mark_solution_seen(wren, VARIANTS["adelaide"], 2)
    race = races.start_race(wren, races.parse_mode("simultaneous"), None).race
    races.join(linnet, race.pk)
    racing.act(wren, race.pk, "d")
    racing.act(linnet, race.pk, "resign")
    client.get("/play/australian/1/")
    heartbeat.beat("worker:1", ["coach"], 1)
    verdicts.ask_solver(wren, VARIANTS["adelaide"], 7654321)
    Claim.objects.create(variant="adelaide", number=4, effort=1, expires_at=timezone.now())
    EmailAddress.objects.create(user=wren.user, email=wren.user.email, primary=True)
    staff = make_member("robin", is_staff=True, is_superuser=True).user
    group = Group.objects.create(name="Stewards")
    group.permissions.add(Permission.objects.get(codename="view_user"))
    staff.groups.add(group)
    staff.user_permissions.add(Permission.objects.get(codename="change_user"))
    admin = Client()
    admin.force_login(staff)
    admin.post("/admin/accounts/user/", {"action": "hide_names", "_selected_action": staff.pk})
    solved_board()
    turns = races.parse_mode("turns")
    under_way = {
        "daily": act(begin(wren), "d", "undo").pk,
        "casual": games[-1].pk,
        "race": races.start_race(wren, turns, None).race.pk,
        "bot_race": races.start_race(linnet, turns, races.parse_level("easy")).race.pk,
    }
    races.join(linnet, under_way["race"])

    token = make_token(wren.user)
    paths = [f"/api/v1/games/{game.pk}/" for game in games] + [f"/api/v1/races/{race.pk}/"]
    replies = {
        path: client.get(path, headers={"Authorization": f"Bearer {token}"}).json()
        for path in paths
    }
    assert all("status" in reply for reply in replies.values())
    owner = Client()
    owner.force_login(wren.user)
    download = json.loads(owner.get("/accounts/download/").getvalue())

    kept = Path(__file__).with_name(version("patience-site"))
    kept.mkdir(exist_ok=True)
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as database:
        database.execute("VACUUM INTO ?", [str(tmp_path / "copy")])
    (kept / "database.sqlite3.gz").write_bytes(gzip.compress((tmp_path / "copy").read_bytes()))
    (kept / "interface.txt").write_text("\n".join(interface.facts()) + "\n")
    expected = {
        "made_at": timezone.now().isoformat(),
        "secret_key": SECRET_KEY,
        "token": token,
        "guest_session": client.session.session_key,
        "under_way": under_way,
        "replies": replies,
        "download": download,
    }
    (kept / "expected.json").write_text(json.dumps(expected, default=str) + "\n")
