"""What the embedded judge's benchmarks share: their arguments, and a way to run jev."""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--jev", type=Path, default=Path("target/release/jev"))
    parser.add_argument("--model", type=Path, required=True, help="folder of the model's files")
    return parser


def parse_jsonl(text: str) -> list[Any]:
    return [json.loads(line) for line in text.splitlines()]


def read_jsonl(path: Path) -> list[Any]:
    return parse_jsonl(path.read_text(encoding="utf-8"))


class Times(NamedTuple):
    wall: float
    # Of this process and of those that it has waited for. On a busy machine it is the fairer of the two.
    processor: float


def timed(action: Callable[[], object]) -> Times:
    start, used = time.perf_counter(), sum(os.times()[:4])
    action()
    return Times(time.perf_counter() - start, sum(os.times()[:4]) - used)


@dataclass
class Run:
    stdout: str
    seconds: float
    processor_seconds: float
    peak_megabytes: float


def run(command: list[str], environment: dict[str, str] | None = None) -> Run:
    start = time.perf_counter()
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        text=True,
        env={**os.environ, **(environment or {})},
    ) as process:
        assert process.stdout is not None
        stdout = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{command[:2]} ended with {os.waitstatus_to_exitcode(status)}")
    unit = 1 if sys.platform == "darwin" else 1024
    seconds = time.perf_counter() - start
    return Run(stdout, seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6)


@dataclass
class Jev:
    """Runs `jev --local` with `scratch` as its home, so with no config or cache."""

    binary: Path
    model: Path
    scratch: Path

    def __call__(self, command: str, *rest: str) -> Run:
        return run(
            [str(self.binary), command, "--local", *rest],
            {"JEV_HOME": str(self.scratch), "JEV_MODEL_DIR": str(self.model)},
        )

    def file(self, name: str, lines: Iterable[str]) -> str:
        path = self.scratch / name
        path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return str(path)

    def over_records(
        self,
        command: str,
        question: dict[str, Any],
        records: Iterable[dict[str, Any]],
        *rest: str,
    ) -> Run:
        """Asks `question` about each record's `text`."""
        pinned = {**question, "state": {"$bind": "text"}}
        return self(
            command,
            self.file("question.json", [json.dumps(pinned)]),
            self.file("records.jsonl", map(json.dumps, records)),
            *rest,
        )
