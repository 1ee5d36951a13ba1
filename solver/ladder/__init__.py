"""Programs that play as people do, from a novice to a club player. They set the grades."""

from solver.ladder.players import CLUB, PLAYERS, Player
from solver.ladder.trials import Tally, play_line, play_on, warm_up

__all__ = ["CLUB", "PLAYERS", "Player", "Tally", "play_line", "play_on", "warm_up"]
