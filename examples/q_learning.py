#!/usr/bin/env python3
"""Learns 1-3-5-7 by playing against itself, and then plays on a server:

nimatron bot --preset marienbad -- python3 q_learning.py
"""

import itertools
import random
import sys
from collections import defaultdict

import nimatron
from nimatron import Move, Position

START = nimatron.preset("marienbad")  # 1-3-5-7, in which taking the last stone loses
SIZES = itertools.product(*(range(size + 1) for size in START["heaps"]))
POSITIONS = [START | {"heaps": heaps} for heaps in SIZES if any(heaps)]
GAMES = 40_000

# What each move is worth to the player who makes it, from -1 for a loss to 1 for a win.
values: defaultdict[tuple[int, ...], float] = defaultdict(float)


def key(position: Position, move: Move) -> tuple[int, ...]:
    return (*position["heaps"], move["heap"], move["take"])


def best_move(position: Position) -> Move:
    return max(nimatron.legal_moves(position), key=lambda move: values[key(position, move)])


def learn_from_one_game(position: Position) -> None:
    while not nimatron.is_over(position):
        # Q-learning finds the best moves even from random ones, and those explore the most.
        move = random.choice(nimatron.legal_moves(position))
        after = nimatron.play(position, move)
        # The opponent's best is our worst. Nothing here is left to chance, so the rate can be 1.
        value = -1.0 if nimatron.is_over(after) else -values[key(after, best_move(after))]
        values[key(position, move)] = value
        position = after


def report() -> None:
    won = [position for position in POSITIONS if nimatron.analyse(position)["mover_wins"]]
    kept = 0
    for position in won:
        if best_move(position) in nimatron.analyse(position)["winning_moves"]:
            kept += 1
    print(f"After {GAMES} games it keeps {kept} of {len(won)} won positions.", file=sys.stderr)


random.seed(1)
for _ in range(GAMES):
    learn_from_one_game(random.choice(POSITIONS))
report()
nimatron.run_program(best_move)
