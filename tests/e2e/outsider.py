"""Plays through the `websockets` library, and holds every message against the server's schema.

Usage: outsider.py HOST:PORT ADMIN_KEY_FILE [CERTIFICATE]

It uses the library's asyncio client. The threaded one reads and writes a TLS socket from two
threads at once, and now and then never sends its handshake, whatever the server.
"""

import asyncio
import json
import ssl
import sys
from collections import Counter
from collections.abc import AsyncIterator, Awaitable
from http.client import HTTPConnection, HTTPSConnection
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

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

    def connect(self) -> connect:
        return connect(self.url, ssl=self.tls, proxy=None, open_timeout=TIMEOUT_SECONDS)


class Peer:
    def __init__(self, server: Server, socket: ClientConnection) -> None:
        self.server = server
        self.socket = socket

    async def expect(self, kind: str) -> Message:
        while True:
            text = await asyncio.wait_for(self.socket.recv(), TIMEOUT_SECONDS)
            message: Message = json.loads(text)
            self.server.schema.validate(message)
            self.server.received[message["type"]] += 1
            if message["type"] != "heartbeat":
                assert kind in (message["type"], message.get("code")), (kind, message)
                return message

    async def ask(self, kind: str, answer: str, **fields: object) -> Message:
        """Sends a request in frames of five characters, with a ping after the first."""
        text = json.dumps({"type": kind, "id": kind, **fields}, ensure_ascii=False)
        pongs: list[Awaitable[float]] = []

        async def fragments() -> AsyncIterator[str]:
            for start in range(0, len(text), 5):
                yield text[start : start + 5]
                if not pongs:
                    pongs.append(await self.socket.ping())

        await self.socket.send(fragments())
        message = await self.expect(answer)
        assert message["re"] == kind, message
        await asyncio.wait_for(pongs[0], TIMEOUT_SECONDS)
        return message

    async def expect_close(self, code: int) -> None:
        try:
            await self.expect("nothing more")
        except ConnectionClosed:
            assert self.socket.close_code == code, self.socket.close_code


async def play(ann: Peer, bob: Peer) -> str:
    position = {"variant": "nim", "ending": "normal", "heaps": [1, 2]}
    seats = [{"kind": "me"}, {"kind": "open"}]
    clock = {"initial_ms": 600_000, "increment_ms": 1000}
    made = await ann.ask(
        "create", "state", position=position, seats=seats, clock=clock, public=True
    )
    game: str = made["game"]
    lobby = await bob.ask("lobby", "lobby", follow=False)
    assert lobby["open"][0]["game"] == game
    await bob.ask("join", "state", game=game)
    await ann.expect("state")

    await ann.ask("chat", "said", game=game, text="頑張って")
    said = await bob.expect("said")
    assert said["text"] == "頑張って"

    await ann.ask("move", "illegal_move", game=game, ply=0, move={"heap": 0, "take": 9})
    for ply, (mover, other, heap) in enumerate([(ann, bob, 1), (bob, ann, 0), (ann, bob, 1)]):
        await mover.ask("move", "moved", game=game, ply=ply, move={"heap": heap, "take": 1})
        await other.expect("moved")
    for peer in (ann, bob):
        ended = await peer.expect("ended")
        assert ended["result"] == {"winners": [0], "reason": "no_moves"}
    return game


async def ask_the_rest(ann: Peer, bob: Peer, game: str, admin_key: str) -> None:
    await ann.ask("history", "history")
    await ann.ask("moves", "moves", game=game)
    await ann.ask("watch", "state", game=game)
    await ann.ask("unwatch", "done", game=game)
    await ann.ask("seek", "seeking")
    await ann.ask("cancel", "cancelled")
    await ann.ask("ping", "pong")
    await ann.ask("admin", "players", key=admin_key, command={"kind": "players"})
    listed = await ann.ask("presets", "presets")
    for preset in listed["presets"]:
        await ann.ask("analyse", "analysis", position=preset["position"])

    await ann.ask("rematch", "state", game=game)
    offer = await bob.expect("rematch_offer")
    await bob.ask("join", "state", game=offer["game"])
    await ann.expect("state")


async def main(address: str, admin_key_file: str, certificate: str | None = None) -> None:
    server = Server(address, certificate)
    assert not server.schema.is_valid({"type": "moved", "game": "K7QF2M"})
    async with server.connect() as socket:
        stranger = Peer(server, socket)
        await socket.send('{"type": "hello", "version": 2}')
        await stranger.expect("unsupported_version")
        await stranger.expect_close(POLICY_VIOLATION)

    async with server.connect() as first, server.connect() as second:
        ann = Peer(server, first)
        bob = Peer(server, second)
        welcome = await ann.ask("hello", "welcome", version=1, name="Анна")
        assert welcome["name"] == "Анна"
        await bob.ask("hello", "welcome", version=1, bot=True)

        game = await play(ann, bob)
        await ask_the_rest(ann, bob, game, Path(admin_key_file).read_text().strip())

        await second.close()
        assert second.close_code == NORMAL_CLOSURE, second.close_code
        state = await ann.expect("state")
        assert not state["seats"][0]["connected"]

        print("waiting for the server to stop", flush=True)
        await ann.expect("stopping")
        await ann.expect_close(GOING_AWAY)
    print(f"{server.url}: {server.received.total()} valid messages of {len(server.received)} types")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
