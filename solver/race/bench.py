"""Plays each bot level against the one below: python -m solver.race.bench [--games N]."""

import argparse
import statistics
import time
from dataclasses import dataclass, field
from itertools import pairwise

from solver.race.bot import Level, choose
from solver.race.engine import act, is_over, leader
from solver.race.state import SEATS, Mode, RaceState, other, start
from solver.race.view import view_from


@dataclass
class Match:
    """How a level fared against another, and the processor seconds of each of its decisions."""

    wins: int = 0
    ties: int = 0
    losses: int = 0
    decisions: list[float] = field(default_factory=list)

    @property
    def share(self) -> float:
        return (self.wins + self.ties / 2) / (self.wins + self.ties + self.losses)


def play_match(level: Level, rival: Level, games: int, first_deal: int = 1) -> Match:
    """Races in turns. Each pair of deals is played twice, with the seats swapped."""
    match = Match()
    for game in range(games):
        pair, seat = divmod(game, len(SEATS))
        state = start(Mode.TURNS, (first_deal + 2 * pair, first_deal + 2 * pair + 1))
        winner = leader(_play_out(state, {seat: level, other(seat): rival}, seat, match.decisions))
        match.wins += winner == seat
        match.ties += winner is None
        match.losses += winner == other(seat)
    return match


def _play_out(
    state: RaceState, levels: dict[int, Level], timed_seat: int, seconds: list[float]
) -> RaceState:
    while not is_over(state):
        seat = state.turn
        assert seat is not None
        began = time.thread_time()
        action = choose(view_from(state, seat), levels[seat])
        if seat == timed_seat:
            seconds.append(time.thread_time() - began)
        assert action is not None
        state = act(state, seat, action)
    return state


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="games per pair of levels")
    games = parser.parse_args().games
    if games < 1:
        parser.error("--games must be at least 1")
    for below, level in pairwise(Level):
        match = play_match(level, below, games)
        print(
            f"{level} takes {match.share:.1%} from {below} "
            f"({match.wins} won, {match.ties} tied, {match.losses} lost); "
            f"a decision: mean {statistics.mean(match.decisions) * 1000:.2f} ms, "
            f"worst {max(match.decisions) * 1000:.1f} ms"
        )


if __name__ == "__main__":
    main()
