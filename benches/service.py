"""A loopback System One server with a chosen latency and rate limit, in a process of its own."""

import asyncio
import json
import multiprocessing
import socket
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass


@dataclass(frozen=True)
class Behaviour:
    latency: float = 0.0
    # Requests a second, which is also the burst. Zero is no limit.
    rate: float = 0.0


def probability(state: str) -> float:
    """A fixed answer for each state, so that a result can be checked."""
    return zlib.crc32(state.encode()) % 101 / 100


def response(status: int, body: object) -> bytes:
    text = json.dumps(body)
    head = f"HTTP/1.1 {status} -\r\ncontent-type: application/json\r\ncontent-length: {len(text)}\r\n\r\n"
    return (head + text).encode()


class Service:
    def __init__(self, behaviour: Behaviour) -> None:
        self.behaviour = behaviour
        self.tokens = behaviour.rate
        self.filled_at = time.monotonic()

    def admits(self) -> bool:
        now, rate = time.monotonic(), self.behaviour.rate
        self.tokens, self.filled_at = min(rate, self.tokens + (now - self.filled_at) * rate), now
        if rate and self.tokens < 1:
            return False
        self.tokens -= 1
        return True

    def reply(self, body: bytes) -> tuple[float, bytes]:
        if not self.admits():
            return 0, response(429, {"detail": "slow down"})
        request = json.loads(body)
        yes, questions = probability(str(request.get("state") or request["input"])), request["questions"]
        answers: object
        if isinstance(questions, list):
            answers = [{"type": "predicate", "name": question["name"], "probability": yes} for question in questions]
        else:
            answers = {name: {"type": "noul", "noul": yes} for name in questions}
        usage = {"input_tokens": 300, "output_tokens": 20}
        return self.behaviour.latency, response(200, {"model": "jev-1.14.0", "answers": answers, "usage": usage})


class Connection(asyncio.Protocol):
    def __init__(self, service: Service) -> None:
        self.service = service
        self.received = b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self.transport = transport

    def send(self, reply: bytes) -> None:
        if not self.transport.is_closing():
            self.transport.write(reply)

    def data_received(self, data: bytes) -> None:
        self.received += data
        head, ended, body = self.received.partition(b"\r\n\r\n")
        length = head.lower().partition(b"content-length:")[2].partition(b"\r")[0]
        if not ended or len(body) < int(length or 0):
            return
        self.received = b""
        delay, reply = self.service.reply(body)
        if delay:
            asyncio.get_running_loop().call_later(delay, self.send, reply)
        else:
            self.send(reply)


def listen(listener: socket.socket, behaviour: Behaviour) -> None:
    service, loop = Service(behaviour), asyncio.new_event_loop()
    loop.run_until_complete(loop.create_server(lambda: Connection(service), sock=listener, backlog=1024))
    loop.run_forever()


@contextmanager
def serving(behaviour: Behaviour) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0), backlog=1024) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        process = multiprocessing.Process(target=listen, args=(listener, behaviour), daemon=True)
        process.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            process.kill()
