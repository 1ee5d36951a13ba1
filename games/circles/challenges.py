"""One member challenging another to a deal or a race."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum
from functools import reduce
from operator import or_
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.accounts.models import Player
from games.circles import access
from games.circles.models import Challenge, Circle, Membership
from games.common.errors import BadInput, NotFound
from games.common.limits import Limit
from games.play import services as play
from games.play.models import Game
from games.play.results import sort_key
from games.race import services as races
from games.race.models import Status
from solver.race import Mode
from solver.rules import Variant

LIFETIME = races.INVITATION_LIFETIME
NEW_CHALLENGES = Limit("challenges in circles", 120, 3600)

_DOUBLE_TAP = timedelta(seconds=10)
_MOST_LISTED = 30


class State(StrEnum):
    WAITING = "waiting"
    WON = "won"
    LOST = "lost"
    TIED = "tied"
    CALLED_OFF = "called_off"
    LAPSED = "lapsed"


@dataclass(frozen=True)
class Duel:
    """A challenge as one of its two players sees it. A race has scores, and a deal has games."""

    challenge: Challenge
    opponent: Player
    state: State
    mine: Game | None = None
    theirs: Game | None = None
    scores: tuple[int, int] | None = None

    @property
    def sent(self) -> bool:
        return self.opponent.pk == self.challenge.rival_id

    @property
    def is_waiting(self) -> bool:
        return self.state is State.WAITING

    @property
    def awaits_me(self) -> bool:
        return self.is_waiting and not (self.mine and self.mine.is_over)

    @property
    def can_call_off(self) -> bool:
        """Until the one who was challenged has begun."""
        race, answer = self.challenge.race, self.theirs if self.sent else self.mine
        return self.is_waiting and (race.is_waiting if race else answer is None)


def to_deal(me: Membership, rival_id: int, variant: Variant, number: int | None) -> Duel:
    """With no number, a winnable deal of the challenger's grade."""
    with access.changing(me, rival_id) as me:
        rival = access.fellow(me, rival_id).player
        sent = me.circle.challenges.filter(challenger=me.player, rival=rival, variant=variant.key)
        repeats = Q(deal=number) if number else Q(created_at__gte=timezone.now() - _DOUBLE_TAP)
        if waiting := [duel for duel in _duels(me.player, sent.filter(repeats)) if duel.is_waiting]:
            return waiting[0]
        number = number or play.pick_number(me.player, variant, winnable_only=True)
        return _create(me, rival, variant=variant.key, deal=str(number))


def to_race(me: Membership, rival_id: int, mode: Mode) -> Duel:
    with access.changing(me, rival_id) as me:
        rival = access.fellow(me, rival_id).player
        race = races.invite(me.player, rival, mode)
        known = _duels(me.player, me.circle.challenges.filter(race=race))
        return known[0] if known else _create(me, rival, race=race)


def call_off(me: Membership, challenge_id: UUID | str) -> Duel:
    """Withdraw or decline it."""
    opponent = _find(me, challenge_id).opponent
    with access.changing(me, opponent.pk) as me:
        duel = _find(me, challenge_id)
        if duel.state is State.CALLED_OFF:
            return duel
        if not duel.can_call_off:
            raise BadInput("It is too late to call that challenge off.", code="too_late")
        if duel.challenge.race_id:
            races.withdraw(me.player, duel.challenge.race_id)
        Challenge.objects.filter(pk=duel.challenge.pk).update(called_off=True)
        return _find(me, challenge_id)


def duels_of(player: Player, circle: Circle | None = None, most: int = _MOST_LISTED) -> list[Duel]:
    """The player's latest challenges, sent or received, with those that wait put first."""
    challenges = circle.challenges.all() if circle else Challenge.objects.all()
    return sorted(_duels(player, challenges, most), key=lambda duel: not duel.is_waiting)


def to_answer(player: Player) -> list[Duel]:
    """The challenges that the player has been sent and has still to play, the latest first."""
    since = timezone.now() - LIFETIME
    received = Challenge.objects.filter(rival=player, called_off=False, created_at__gt=since)
    return [duel for duel in _duels(player, received, _MOST_LISTED) if duel.awaits_me]


def _create(me: Membership, rival: Player, **fields: object) -> Duel:
    NEW_CHALLENGES.spend(me.player_id)
    return _find(me, me.circle.challenges.create(challenger=me.player, rival=rival, **fields).pk)


def _find(me: Membership, challenge_id: UUID | str) -> Duel:
    try:
        return _duels(me.player, me.circle.challenges.filter(pk=challenge_id))[0]
    except (IndexError, ValidationError):
        raise NotFound("There is no such challenge of yours.") from None


def _duels(player: Player, challenges: QuerySet[Challenge], most: int = 1) -> list[Duel]:
    own = challenges.filter(Q(challenger=player) | Q(rival=player)).order_by("-created_at")
    found = list(
        own.prefetch_related("circle", "challenger__user", "rival__user", "race__seats")[:most]
    )
    games = _games([challenge for challenge in found if challenge.variant])
    return [_duel(player, challenge, games) for challenge in found]


def _games(challenges: Sequence[Challenge]) -> list[Game]:
    wanted = [
        Q(variant=each.variant, deal=each.deal, player__in=[each.challenger_id, each.rival_id])
        for each in challenges
    ]
    played = Game.objects.filter(touched=True, hidden=False).exclude(closes_at__gt=timezone.now())
    return list(played.filter(reduce(or_, wanted))) if wanted else []


def _duel(player: Player, challenge: Challenge, games: Sequence[Game]) -> Duel:
    opponent = challenge.rival if challenge.challenger_id == player.pk else challenge.challenger
    if challenge.called_off:
        return Duel(challenge, opponent, State.CALLED_OFF)
    if not challenge.variant:
        return _race_duel(player, challenge, opponent)
    mine, theirs = (_entry(challenge, each.pk, games) for each in (player, opponent))
    if mine and theirs and mine.is_over and theirs.is_over:
        ahead, behind = sort_key(mine) < sort_key(theirs), sort_key(mine) > sort_key(theirs)
        state = State.WON if ahead else State.LOST if behind else State.TIED
    else:
        in_time = timezone.now() < challenge.created_at + LIFETIME
        state = State.WAITING if in_time else State.LAPSED
    return Duel(challenge, opponent, state, mine, theirs)


def _race_duel(player: Player, challenge: Challenge, opponent: Player) -> Duel:
    race = challenge.race
    if race is None or race.is_called_off:
        return Duel(challenge, opponent, State.CALLED_OFF if race else State.LAPSED)
    if race.status != Status.OVER:
        return Duel(challenge, opponent, State.WAITING)
    mine, theirs = sorted(race.seats.all(), key=lambda seat: seat.player_id != player.pk)
    scores = race.state.score(mine.number), race.state.score(theirs.number)
    return Duel(challenge, opponent, State(mine.result), scores=scores)


def _entry(challenge: Challenge, player_id: int, games: Sequence[Game]) -> Game | None:
    """The first game to end in time. A challenger who had played already stands on their best."""
    wanted = (player_id, challenge.variant, challenge.deal)
    own = [game for game in games if (game.player_id, game.variant, game.deal) == wanted]
    sent, now = challenge.created_at, timezone.now()
    earlier = [game for game in own if (game.ended_at or now) < sent]
    if earlier and player_id == challenge.challenger_id:
        return min(earlier, key=sort_key)
    in_time = [game for game in own if sent <= (game.ended_at or now) < sent + LIFETIME]
    return min(in_time, key=lambda game: (game.ended_at or now, not game.is_over), default=None)
