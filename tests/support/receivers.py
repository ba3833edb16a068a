"""Webhook receivers on loopback, which answer as a test tells them to."""

import asyncio
import json
from base64 import b64encode
from contextlib import AsyncExitStack, suppress
from typing import NamedTuple

import pytest
from standardwebhooks import Webhook

from tests.support.wire import eventually

SECRET = "whsec_" + b64encode(bytes(range(32))).decode()
TOKEN = "s3cr3t-t0ken"
SILENCE = None


class Post(NamedTuple):
    target: str
    headers: dict
    body: bytes

    @property
    def id(self):
        return self.headers["webhook-id"]

    @property
    def event(self):
        return Webhook(SECRET).verify(self.body, self.headers)

    @property
    def json(self):
        return json.loads(self.body)


class Receiver:
    """`answer` is a status with any header lines, `SILENCE`, or a function of the post."""

    def __init__(self, answer):
        self.answer, self.posts, self.writers = answer, [], []

    def hook(self, **settings):
        return {"url": self.url, "secret": SECRET, **settings}

    async def wait(self, count):
        await eventually(lambda: len(self.posts) >= count)
        return self.posts

    async def serve(self, reader, writer):
        self.writers.append(writer)
        with suppress(asyncio.IncompleteReadError, OSError):
            while True:
                first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
                headers = {k.lower(): v for k, v in (line.split(": ", 1) for line in lines)}
                body = await reader.readexactly(int(headers["content-length"]))
                self.posts.append(post := Post(first.split()[1], headers, body))
                answer = self.answer(post) if callable(self.answer) else self.answer
                if answer is not SILENCE:
                    # As many frameworks do, it quotes the address.
                    words = f"POST {post.target}"
                    head = f"HTTP/1.1 {answer}\r\nContent-Length: {len(words)}"
                    writer.write(f"{head}\r\n\r\n{words}".encode())

    def hang_up(self):
        for writer in self.writers:
            writer.close()


@pytest.fixture
async def receive(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    async with AsyncExitStack() as stack:

        async def start(answer="200 OK", ssl=None):
            receiver = Receiver(answer)
            server = await asyncio.start_server(receiver.serve, "127.0.0.1", 0, ssl=ssl)
            stack.callback(server.close)
            stack.callback(receiver.hang_up)
            port = server.sockets[0].getsockname()[1]
            receiver.url = f"{'https' if ssl else 'http'}://127.0.0.1:{port}/{TOKEN}"
            return receiver

        yield start
