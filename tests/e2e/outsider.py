"""Plays through the `websockets` library, and holds every message against the server's schema.

Usage: outsider.py HOST:PORT ADMIN_KEY_FILE [CERTIFICATE]
"""

import json
import ssl
import sys
from collections import Counter
from collections.abc import Iterator
from http.client import HTTPConnection, HTTPSConnection
from pathlib import Path
from threading import Event
from typing import Any

from jsonschema import Draft202012Validator
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import ClientConnection, connect

TIMEOUT_SECONDS = 60
NORMAL_CLOSURE = 1000
GOING_AWAY = 1001
POLICY_VIOLATION = 1008

Message = dict[str, Any]


class Server:
    """Where the server is, its schema, and a count of the messages that have fitted it."""

    def __init__(self, address: str, certificate: str | None) -> None:
        self.tls = ssl.create_default_context(cafile=certificate) if certificate else None
        self.url = f"{'wss' if self.tls else 'ws'}://{address}/ws"

        http = HTTPSConnection(address, context=self.tls) if self.tls else HTTPConnection(address)
        http.request("GET", "/schema.json")
        schema = json.load(http.getresponse())
        http.close()

        Draft202012Validator.check_schema(schema)
        self.schema = Draft202012Validator(
            {"$defs": schema["$defs"], "$ref": "#/$defs/ServerMessage"}
        )
        self.received: Counter[str] = Counter()

    def connect(self) -> ClientConnection:
        return connect(self.url, ssl=self.tls, proxy=None)


class Peer:
    def __init__(self, server: Server, socket: ClientConnection) -> None:
        self.server = server
        self.socket = socket

    def expect(self, kind: str) -> Message:
        while True:
            message: Message = json.loads(self.socket.recv(TIMEOUT_SECONDS))
            self.server.schema.validate(message)
            self.server.received[message["type"]] += 1
            if message["type"] != "heartbeat":
                assert kind in (message["type"], message.get("code")), (kind, message)
                return message

    def ask(self, kind: str, answer: str, **fields: object) -> Message:
        """Sends a request in frames of five characters, with a ping after the first."""
        text = json.dumps({"type": kind, "id": kind, **fields}, ensure_ascii=False)
        pongs: list[Event] = []

        def fragments() -> Iterator[str]:
            for start in range(0, len(text), 5):
                yield text[start : start + 5]
                if not pongs:
                    pongs.append(self.socket.ping())

        self.socket.send(fragments())
        message = self.expect(answer)
        assert message["re"] == kind and pongs[0].wait(TIMEOUT_SECONDS), message
        return message

    def expect_close(self, code: int) -> None:
        try:
            self.expect("nothing more")
        except ConnectionClosed:
            assert self.socket.close_code == code, self.socket.close_code


def play(ann: Peer, bob: Peer) -> str:
    position = {"variant": "nim", "ending": "normal", "heaps": [1, 2]}
    seats = [{"kind": "me"}, {"kind": "open"}]
    clock = {"initial_ms": 600_000, "increment_ms": 1000}
    made = ann.ask("create", "state", position=position, seats=seats, clock=clock, public=True)
    game: str = made["game"]
    assert bob.ask("lobby", "lobby", follow=False)["open"][0]["game"] == game
    bob.ask("join", "state", game=game)
    ann.expect("state")

    ann.ask("chat", "said", game=game, text="頑張って")
    assert bob.expect("said")["text"] == "頑張って"

    ann.ask("move", "illegal_move", game=game, ply=0, move={"heap": 0, "take": 9})
    for ply, (mover, other, heap) in enumerate([(ann, bob, 1), (bob, ann, 0), (ann, bob, 1)]):
        mover.ask("move", "moved", game=game, ply=ply, move={"heap": heap, "take": 1})
        other.expect("moved")
    for peer in (ann, bob):
        assert peer.expect("ended")["result"] == {"winners": [0], "reason": "no_moves"}
    return game


def ask_the_rest(ann: Peer, bob: Peer, game: str, admin_key: str) -> None:
    ann.ask("history", "history")
    ann.ask("moves", "moves", game=game)
    ann.ask("watch", "state", game=game)
    ann.ask("unwatch", "done", game=game)
    ann.ask("seek", "seeking")
    ann.ask("cancel", "cancelled")
    ann.ask("ping", "pong")
    ann.ask("admin", "players", key=admin_key, command={"kind": "players"})
    for preset in ann.ask("presets", "presets")["presets"]:
        ann.ask("analyse", "analysis", position=preset["position"])

    ann.ask("rematch", "state", game=game)
    bob.ask("join", "state", game=bob.expect("rematch_offer")["game"])
    ann.expect("state")


def main(address: str, admin_key_file: str, certificate: str | None = None) -> None:
    server = Server(address, certificate)
    assert not server.schema.is_valid({"type": "moved", "game": "K7QF2M"})
    with server.connect() as socket:
        stranger = Peer(server, socket)
        socket.send('{"type": "hello", "version": 2}')
        stranger.expect("unsupported_version")
        stranger.expect_close(POLICY_VIOLATION)

    with server.connect() as first, server.connect() as second:
        ann = Peer(server, first)
        bob = Peer(server, second)
        assert ann.ask("hello", "welcome", version=1, name="Анна")["name"] == "Анна"
        bob.ask("hello", "welcome", version=1, bot=True)

        game = play(ann, bob)
        ask_the_rest(ann, bob, game, Path(admin_key_file).read_text().strip())

        second.close()
        assert second.close_code == NORMAL_CLOSURE, second.close_code
        assert not ann.expect("state")["seats"][0]["connected"]

        print("waiting for the server to stop", flush=True)
        ann.expect("stopping")
        ann.expect_close(GOING_AWAY)
    print(f"{server.url}: {server.received.total()} valid messages of {len(server.received)} types")


if __name__ == "__main__":
    main(*sys.argv[1:])
