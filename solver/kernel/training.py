"""What fitting needs from the kernel. It is compiled only when something is fitted."""

import numpy as np

from solver.kernel.beam import ends_stage
from solver.kernel.compiling import entry
from solver.kernel.evaluation import Network, evaluate, phase_of
from solver.kernel.features import FEATURES
from solver.kernel.hashing import position_key
from solver.kernel.layout import Array
from solver.kernel.lines import retrace
from solver.kernel.play import play, settle

EXAMPLE = np.dtype([("tally", "u1", FEATURES), ("phase", "i4"), ("score", "i4")])


@entry
def describe_game(
    states: Array,
    games: Array,
    network: Network,
    trail: Array,
    last: int,
    moves: Array,
    examples: Array,
) -> int:
    """Replay a game from `states[0]` to `states[1]`, as far as `trail[last]`.

    Each position that ended a stage, and the last, goes into `examples`. Returns how many.
    """
    game, state = games[0], states[1]
    states[1] = states[0]
    settle(state, game)
    count = 0
    for index in range(retrace(trail, last, moves) - 1, -2, -1):
        if index < 0 or ends_stage(state, moves[index]):
            example = examples[count]
            for feature in range(FEATURES):
                example.tally[feature] = 0
            position_key(state, game)
            example.score = evaluate(state, game, network, example.tally)
            example.phase = phase_of(state, game)
            count += 1
        if index >= 0:
            play(state, game, moves[index])
    return count
