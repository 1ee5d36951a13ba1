"""A player who decides from the cards it has seen.

It looks through the stock first, which endless passes allow for nothing. Then it lists the ways to
turn up one more card, and takes the one that wins most often on guesses at the face-down cards.
"""

import numpy as np

from solver.classic import layout
from solver.classic.attempt import Attempt
from solver.classic.encoding import encode_rules, encode_state
from solver.classic.sampling import try_plan
from solver.classic.search import solve
from solver.classic.spelling import SpoiltError, Transcript
from solver.kernel.layout import Array
from solver.results import Result, Verdict
from solver.rules import Position
from solver.sweep import Budget

P = dict(room=1500, plans=12, nodes=300, batch=8, rounds=6, win=1, spare=0, keep=0.6, stall=30, zero=1, margin=3)


def play_without_peeking(position: Position, budget: Budget) -> Result:
    game = Transcript(position, automatic=True)
    while game.position.stock:
        game.turn()
    try:
        while any(game.position.face_down) and (moves := next_moves(game.position, budget)):
            game.follow(moves, until_turned=True)
    except SpoiltError:
        pass
    if not any(game.position.face_down):
        end = solve(game.position, budget, automatic=True)
        if end.verdict is Verdict.WON:
            return Result(Verdict.WON, (*game.moves, *end.moves), budget.used, budget.elapsed)
    return Result(Verdict.UNKNOWN, (), budget.used, budget.elapsed)


def next_moves(position: Position, budget: Budget) -> list[int]:
    """Single moves that turn up a card, or none if it finds no way to."""
    position = _forgetting(position)
    root, rules = encode_state(position), encode_rules(position, automatic=True)
    blind = rules.copy()
    blind["blind"], blind["spot_dead"] = True, False
    for room in (P['room'], 30000):
        listing = Attempt(root, blind, room, most_stalled=room)
        listing.run(budget)
        made = listing.pool[1 : listing["stored"]]
        fresh = (made["uncovered"] > 0) & (listing.pool["uncovered"][made["parent"]] == 0)
        plans = [listing.line_to(1 + place) for place in np.flatnonzero(fresh)[: P['plans']]]
        if plans:
            return listing.single_moves(_best(plans, root, rules, budget))
    return []


def _forgetting(position: Position) -> Position:
    """The position with its face-down cards sorted, so that nothing can depend on their order."""
    piles = list(zip(position.columns, position.face_down, strict=True))
    unseen = sorted(card for column, down in piles for card in column[:down])
    columns = tuple((*(unseen.pop() for _ in range(down)), *column[down:]) for column, down in piles)
    return position._replace(columns=columns)


def _best(plans: list[list[int]], root: Array, rules: Array, budget: Budget) -> list[int]:
    generator = np.random.default_rng(0)
    if P['zero']:
        rules["weights"][0, :P['zero']+1] = 0
    trial = Attempt(root, rules, P['nodes'] + layout.MAX_MOVES + 2, P['stall'])
    trial.record["most_nodes"] = P['nodes']
    scores = dict.fromkeys(range(len(plans)), 0.0)
    for done in range(P['rounds']):
        if len(scores) == 1:
            break
        guesses = _guesses(root, generator, P['batch'])
        for index in scores:
            arrays = (trial.record, rules, trial.pool, trial.queue, trial.seen)
            wins, spared, made = try_plan(np.array(plans[index]), guesses, *arrays)
            scores[index] += P['win'] * wins + P['spare'] * spared / P['nodes']
            budget.used += made
        top = max(scores.values())
        order = sorted(scores, key=lambda index: (-scores[index], index))
        scores = {i: scores[i] for i in order[: max(2, round(len(order) * P['keep']))] if scores[i] >= top - P['margin']}
    return plans[next(iter(scores))]


def _guesses(root: Array, generator: np.random.Generator, count: int) -> Array:
    """Copies of the position, each with its face-down cards shuffled."""
    names = np.tile(np.arange(layout.CARD_LIMIT), (count, 1))
    unseen = np.flatnonzero(root["face_down"][0] >> names[0] & 1)
    names[:, unseen] = generator.permuted(names[:, unseen], axis=1)
    guesses = np.repeat(root, count)
    np.put_along_axis(guesses["below"], names, names[:, root["below"][0]], axis=1)
    return guesses
