#!/usr/bin/env python3
"""A complete Nim bot on the standard library: python3 bot.py [HOST:PORT] [GAMES]"""

import json
import socket
import sys
from functools import reduce
from operator import xor


def choose(heaps: list[int], misere: bool) -> dict[str, int]:
    """Leave a nim-sum of 0; but in misère, when only ones remain, leave an odd number."""
    nim_sum = reduce(xor, heaps)
    large = sum(size > 1 for size in heaps)
    for heap, size in enumerate(heaps):
        target = size ^ nim_sum
        if misere and large == (size > 1):  # no other heap is above 1
            target ^= 1
        if target < size:
            return {"heap": heap, "take": size - target}
    return {"heap": heaps.index(max(heaps)), "take": 1}  # lost, so play for time


def play(host: str, port: int, games: int) -> None:
    with socket.create_connection((host, port)) as connection:

        def send(**request: object) -> None:
            connection.sendall(json.dumps(request).encode() + b"\n")

        send(type="hello", version=1, name="python", bot=True)
        send(type="seek")

        seat = -1
        answered = -1  # the last ply that we have answered
        for line in connection.makefile(encoding="utf-8"):
            message = json.loads(line)
            kind = message["type"]
            if kind == "error" and message["code"] != "game_over":
                sys.exit(message["message"])
            if kind == "state":
                seat = message["you"]

            # A state may come at any time, so answer each ply only once.
            if kind in ("state", "moved") and message["turn"] == seat and message["ply"] > answered:
                answered = message["ply"]
                position = message["position"]
                move = choose(position["heaps"], position["ending"] == "misere")
                send(type="move", game=message["game"], ply=answered, move=move)

            if kind == "ended":
                verdict = "won" if seat in message["result"]["winners"] else "lost"
                print(f"{message['game']}: {verdict} from seat {seat + 1}", flush=True)
                games -= 1
                if games == 0:
                    return
                seat = -1
                answered = -1
                send(type="seek")
    sys.exit("The server closed the connection.")


if __name__ == "__main__":
    address = sys.argv[1] if len(sys.argv) > 1 else "localhost"
    games = int(sys.argv[2]) if len(sys.argv) > 2 else 1
    host, _, port = address.partition(":")
    try:
        play(host, int(port or 7357), games)
    except OSError as error:
        sys.exit(f"Cannot play at {host}: {error}")
