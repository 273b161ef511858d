"""A player of Nim. Check it with: nimatron grade -- python3 mybot.py"""

import json
import sys


def choose(heaps: list[int], misere: bool) -> tuple[int, int]:
    """Gives a heap, counted from 0, and the number of stones to take from it."""
    # This is legal, but seldom wins. Put your strategy here.
    return heaps.index(max(heaps)), 1


for line in sys.stdin:
    position = json.loads(line)["position"]
    heap, take = choose(position["heaps"], position["ending"] == "misere")
    print(json.dumps({"heap": heap, "take": take}), flush=True)
