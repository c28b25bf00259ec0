"""What the benchmarks share: their arguments, their data, and a way to run and time jev.

Set JEV_MODEL_DIR, or each run downloads its models again.
"""

import argparse
import csv
import json
import os
import random
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[1]
# A text and its label.
Row = tuple[str, str]


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--jev", type=os.path.abspath, default=str(ROOT / "target/release/jev"), help="the binary")
    return parser


def read_rows(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        return [(row[0], row[1]) for row in list(csv.reader(file))[1:] if row]


def write_rows(path: Path, rows: list[Row]) -> str:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("text", "label"), *rows])
    return str(path)


def draw_each(rows: list[Row], count: int, seed: int) -> list[Row]:
    """`count` rows of each class."""
    by_class = defaultdict(list)
    for row in random.Random(seed).sample(rows, len(rows)):
        by_class[row[1]].append(row)
    return [row for own in by_class.values() for row in own[:count]]


def blank(rows: list[Row]) -> list[Row]:
    return [(text, "") for text, _ in rows]


def parse_jsonl(text: str) -> list[Any]:
    return [json.loads(line) for line in text.splitlines()]


def read_jsonl(path: Path) -> list[Any]:
    return parse_jsonl(path.read_text(encoding="utf-8"))


def timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def race(name: str, actions: dict[str, Callable[[], object]], rounds: int = 3) -> None:
    """Prints the median time of each, of which jev is the first. They take turns, so that a busy spell slows them all."""
    turns = [[timed(action) for action in actions.values()] for _ in range(rounds)]
    medians = [statistics.median(times) for times in zip(*turns, strict=True)]
    print(name)
    for runner, seconds in zip(actions, medians, strict=True):
        print(f"  {runner}: {seconds:.2f} s; jev is {seconds / medians[0]:.2f} times as fast", flush=True)


@dataclass
class Run:
    stdout: str
    seconds: float
    processor_seconds: float
    peak_megabytes: float

    def json(self) -> Any:
        return json.loads(self.stdout)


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
    """Runs jev in a home of its own, so with none of the person's config or cache."""

    binary: str
    home: Path

    def __call__(self, *arguments: str | Path) -> Run:
        return run([self.binary, *map(str, arguments)], {"JEV_HOME": str(self.home)})

    def file(self, name: str, lines: Iterable[str]) -> str:
        path = self.home / name
        path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return str(path)

    def over_records(
        self,
        command: str,
        question: dict[str, Any],
        records: Iterable[dict[str, Any]],
        *rest: str,
    ) -> Run:
        """Asks the embedded judge `question` about each record's `text`."""
        pinned = {**question, "state": {"$bind": "text"}}
        return self(
            command,
            self.file("question.json", [json.dumps(pinned)]),
            self.file("records.jsonl", map(json.dumps, records)),
            "--local",
            *rest,
        )
