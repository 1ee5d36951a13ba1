"""Circles, and results on their boards."""

from django.test import Client

from games.accounts.models import User
from games.circles import access, members, standings
from games.daily.days import Schedule
from tests.support import dailies
from tests.support.plays import act, one_move_from_winning, set_position


def client_of(player):
    client = Client()
    client.force_login(player.user)
    return client


def form(*players, name="The Nest"):
    """A circle owned by the first."""
    circle = members.create(players[0], name).circle
    for player in players[1:]:
        members.join(player, circle.invitation)
    return circle


def fill(circle, count):
    first = User.objects.count()
    players = [User.objects.create(username=f"bird{first + n}").player for n in range(count)]
    for player in players:
        members.join(player, circle.invitation)
    return players


def seat(player, circle):
    return access.membership(player, circle.pk)


def win(player, key="adelaide", tier="clean", moves=1):
    """Win today's board in a tier, through the real services."""
    game = dailies.begin(player, key)
    game.assisted, game.undos = tier == "assisted", int(tier == "unassisted")
    game.moves = moves - 1
    return act(set_position(game, one_move_from_winning(game.rules)), "1-f")


def overview(circle):
    circle.refresh_from_db()
    return standings.overview(circle, Schedule())


def points(table):
    (rows,) = standings.rows(table)
    return [(row.place, row.player.display_name, row.points) for row in rows]
