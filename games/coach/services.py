"""Asking the coach. Each call takes the work a step further, so ask again until it answers."""

from uuid import UUID

from games.accounts.models import Player
from games.coach import course, findings
from games.coach.course import Stage, course_of
from games.coach.findings import Review
from games.common.errors import BadInput, Forbidden, Stale, Unavailable
from games.common.heartbeat import live_slots
from games.common.jobs import Queue
from games.common.limits import Limit
from games.play import actions, analyses, services
from games.play.models import Game, Status
from solver.results import Verdict

REQUESTS = Limit("coach requests", 900)
SEARCHES = (Limit("coach searches", 90), Limit("coach searches", 1200, 3600))


class ConsentNeeded(Forbidden):
    code = "consent_needed"


def can_win(player: Player | None, game_id: UUID | str, accept: bool = False) -> Verdict | None:
    """Whether the present position can be won; None while a search runs."""
    game = _game_under_way(player, game_id)
    # Earlier positions can settle this one, but the answer does not need them.
    short = game.version <= course.MAX_MOVES
    stages = course_of(game) if short else [Stage(game.version, game.position)]
    present = len(stages) - 1
    found = _advance(game, stages, accept, first=present)
    return None if found.next_search == present else found.verdicts[present]


def take_back(
    player: Player | None, game_id: UUID | str, version: int, accept: bool = False
) -> Game | None:
    """Rewind to the last position known to be winnable; None while the searches run."""
    game, found = way_back(player, game_id, version, accept)
    return game if found.done else None


def way_back(
    player: Player | None, game_id: UUID | str, version: int, accept: bool = False
) -> tuple[Game, Review]:
    """`take_back`, with what has been found so far. The game is rewound once that is done."""
    game = _game_under_way(player, game_id)
    if version != game.version:
        raise Stale("The game has moved on since you asked the coach.")
    found = _advance(game, course_of(game), accept)
    if not found.done:
        return game, found
    if found.last_winnable is None:
        reason = (
            "This deal is proved lost from the start"
            if found.first_lost == 0
            else "The coach found no position of this game that it can win"
        )
        raise BadInput(f"{reason}, so there is nowhere to go back to.", code="no_way_back")
    to_version = found.stages[found.last_winnable].version
    return actions.rewind(game.player, game.pk, to_version, version), found


def review(player: Player | None, game_id: UUID | str, accept: bool = False) -> Review:
    """The course of a game that is not won, as far as it has been searched."""
    game = coachable_game(player, game_id)
    return _advance(game, course_of(game), accept)


def review_so_far(game: Game) -> Review | None:
    """What may be shown without searching or changing the game; None if that is nothing."""
    costs_nothing = game.assisted or (game.is_over and not game.is_secret)
    return findings.assess(game, course_of(game)) if costs_nothing else None


def coachable_game(player: Player | None, game_id: UUID | str) -> Game:
    game = services.owned_game(player, game_id)
    REQUESTS.spend(game.player_id)
    if game.status == Status.WON:
        raise BadInput("You won this game, so the coach has nothing to add.", code="game_over")
    if game.paused:
        raise BadInput("The game is paused.", code="paused")
    return game


def _game_under_way(player: Player | None, game_id: UUID | str) -> Game:
    game = coachable_game(player, game_id)
    if game.is_over:
        raise BadInput("This game is over. The coach can still review it.", code="game_over")
    return game


def _advance(game: Game, stages: list[Stage], accept: bool, first: int = 0) -> Review:
    """Start the next search, unless it is of a stage before `first`."""
    if game.is_secret and not (game.assisted or accept):
        raise ConsentNeeded(
            "This daily is still open. Asking the coach marks your attempt as assisted, "
            "and it then ranks below unassisted ones with as many cards home."
        )
    found = findings.assess(game, stages)
    if (index := found.next_search) is not None and index >= first:
        _search(game, stages[index])
    if found.proof and not game.is_over:
        services.follow(game, found.proof)  # So that hints can make good the coach's promise.
    services.mark_assisted(game)
    return found


def _search(game: Game, stage: Stage) -> None:
    if not live_slots(Queue.COACH):
        raise Unavailable(
            "The coach is away: no worker is running. Your game is safe; please ask again later.",
            code="no_worker",
        )
    earlier = analyses.find(stage.position, automatic=game.sends_home)
    if earlier is None or earlier.seconds < findings.SEARCH_SECONDS:
        for limit in SEARCHES:
            limit.spend(game.player_id)
    analyses.ask(
        stage.position,
        automatic=game.sends_home,
        seconds=findings.SEARCH_SECONDS,
        queue=Queue.COACH,
    )
