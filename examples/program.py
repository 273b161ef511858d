#!/usr/bin/env python3
"""A perfect player of Nim: nimatron bot -- python3 program.py"""

import json
import sys
from functools import reduce
from operator import xor


def choose(heaps: list[int], misere: bool) -> dict[str, int]:
    largest = heaps.index(max(heaps))
    if misere and sum(size > 1 for size in heaps) == 1:
        # The endgame: leave an odd number of heaps of 1.
        return {"heap": largest, "take": heaps[largest] - (heaps.count(1) + 1) % 2}
    nim_sum = reduce(xor, heaps)
    for heap, size in enumerate(heaps):
        if size ^ nim_sum < size:
            return {"heap": heap, "take": size - (size ^ nim_sum)}
    return {"heap": largest, "take": 1}  # no move leaves a nim-sum of 0


for line in sys.stdin:
    position = json.loads(line)["position"]
    print(json.dumps(choose(position["heaps"], position["ending"] == "misere")), flush=True)
