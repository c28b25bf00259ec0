"""Measures jev beside its peers against a loopback server."""

import json
import os
import resource
import shlex
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from common import arguments
from service import Behaviour, serving

QUESTIONS = {"urgent": {"type": "noul", "instructions": "Is this urgent?"}}


@dataclass
class Cost:
    seconds: float
    cpu: float
    megabytes: float
    code: int


def text(number: int) -> str:
    return f"Ticket {number}: the nightly export failed again"


class Bench:
    def __init__(self, jev: str, peer: Path | None, folder: Path) -> None:
        self.jev, self.peer, self.folder = jev, peer and str(peer.resolve()), folder
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "TYPESAFE_API_KEY": "benchmark-key",
            "JEV_AUTO_UPDATE": "false",
        }
        (folder / "ours.json").write_text(json.dumps({"questions": QUESTIONS, "state": {"$bind": "text"}}))
        (folder / "theirs.json").write_text(json.dumps({"questions": QUESTIONS}))

    def run(self, command: list[str], limit: int = 150) -> Cost:
        """GNU time gives the peak memory, which a child of Python would inherit from Python."""
        before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
        timed = ["timeout", "-s", "KILL", str(limit), "time", "-qf", "%M", "-o", "memory", *command]
        with open(self.folder / "stdout", "w") as stdout, open(self.folder / "stderr", "w") as stderr:
            done = subprocess.run(
                timed,
                cwd=self.folder,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
                check=False,
            )
        seconds, after = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
        cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
        return Cost(seconds, cpu, int((self.folder / "memory").read_text() or 0) / 1024, done.returncode)

    def succeed(self, command: list[str]) -> Cost:
        cost = self.run(command)
        if cost.code != 0:
            raise SystemExit(f"{command} exited with {cost.code}:\n{(self.folder / 'stderr').read_text()}")
        return cost

    def medians(self, commands: list[list[str]], runs: int) -> list[float]:
        """Milliseconds, from hyperfine, over three times `runs`. Turns are short, since the machine's speed drifts."""
        times: list[list[float]] = [[] for _ in commands]
        turn = min(runs, 10)
        for _ in range(3 * runs // turn):
            self.succeed(["hyperfine", "-N", "-w2", f"-r{turn}", "--export-json", "times", *map(shlex.join, commands)])
            for kept, result in zip(times, json.loads((self.folder / "times").read_text())["results"], strict=True):
                kept += result["times"]
        return [statistics.median(kept) * 1000 for kept in times]

    def records(self, count: int) -> None:
        rows = (json.dumps({"id": n, "text": text(n), "label": n % 2}) + "\n" for n in range(count))
        (self.folder / "in.jsonl").write_text("".join(rows))

    def ours(self, url: str, *flags: str) -> list[str]:
        return [self.jev, "batch", "ours.json", "in.jsonl", "--base-url", url, *flags]

    def theirs(self, url: str, *flags: str) -> list[str]:
        if not self.peer:
            raise SystemExit("this case needs --peer")
        return [
            self.peer,
            "batch",
            "run",
            "-f",
            "theirs.json",
            "--input",
            "in.jsonl",
            "--state-field",
            "text",
            "--base-url",
            url,
            *flags,
        ]


def call(bench: Bench) -> None:
    with serving(Behaviour()) as url:
        flags = ["noul", "Is this urgent?", "--state", text(0), "--base-url", url]
        bench.succeed([bench.jev, *flags, "--dry-run"])
        headers = ["-H", "Authorization: Bearer benchmark-key", "-H", "Content-Type: application/json"]
        curl = ["curl", "-sf", *headers, "-d", (bench.folder / "stdout").read_text(), f"{url}/v1/systemone"]
        commands = {"curl": curl, "jev": [bench.jev, *flags]} | ({"peer": [bench.peer, *flags]} if bench.peer else {})
        times = bench.medians(list(commands.values()), 100)
        for (name, command), median in zip(commands.items(), times, strict=True):
            print(
                f"one call, {name}: {median:.2f} ms, {median / times[0]:.2f} of curl, {bench.succeed(command).megabytes:.1f} MB"
            )


def latency(bench: Bench) -> None:
    bench.records(2000)
    with serving(Behaviour(latency=0.1)) as url:
        ours, theirs = (2000 / bench.succeed(command).seconds for command in (bench.ours(url), bench.theirs(url)))
    print(f"100 ms latency: jev {ours:.0f} records/s, peer {theirs:.0f}, {ours / theirs:.1f} times")


def cpu(bench: Bench) -> None:
    bench.records(20_000)
    with serving(Behaviour()) as url:
        rounds = [(bench.succeed(bench.ours(url)), bench.succeed(bench.theirs(url))) for _ in range(5)]
        ours, theirs = (
            statistics.median(cost.cpu for cost in side) / 20_000 * 1e6 for side in zip(*rounds, strict=True)
        )
        print(f"CPU a record: jev {ours:.0f} µs, peer {theirs:.0f} µs, {ours / theirs:.2f} of it")
        print(f"with a journal: {bench.succeed(bench.ours(url, '--output', 'cpu.jsonl')).cpu / 20_000 * 1e6:.0f} µs")
        bench.records(200_000)
        large = bench.succeed(bench.ours(url)).megabytes
        print(
            f"memory: jev {rounds[0][0].megabytes:.1f} MB, and {large:.1f} MB at 200,000 records; peer {rounds[0][1].megabytes:.1f} MB"
        )


def dialects(bench: Bench) -> None:
    bench.records(20_000)
    providers = ["typesafe", "openai", "gemini"]
    bench.env |= {f"{name.upper()}_API_KEY": "benchmark-key" for name in providers}
    with serving(Behaviour()) as url:
        rounds = [[bench.succeed(bench.ours(url, "--provider", name)).cpu for name in providers] for _ in range(7)]
    medians = [statistics.median(side) for side in zip(*rounds, strict=True)]
    for name, median in zip(providers, medians, strict=True):
        print(f"CPU a record, {name}: {median / 20_000 * 1e6:.0f} µs, {median / medians[0]:.2f} of TypeSafe's")


def grep(bench: Bench) -> None:
    def lines_a_second(count: int, rate: int, *flags: str) -> tuple[float, float]:
        (bench.folder / "lines").write_text("".join(text(number) + "\n" for number in range(count)))
        with serving(Behaviour(latency=0.1 if rate else 0, rate=rate)) as url:
            cost = bench.succeed([bench.jev, "grep", "Urgent?", "lines", "--min", "0", "--base-url", url, *flags])
        return count / cost.seconds, cost.megabytes

    packed, single = lines_a_second(10_000, 20)[0], lines_a_second(1000, 20, "--pack", "1")[0]
    print(
        f"grep at 20 requests/s: {packed:.0f} lines/s packed, {single:.1f} one a request, {packed / single:.1f} times"
    )
    small, large = (lines_a_second(count, 0)[1] for count in (100_000, 1_000_000))
    print(f"grep memory: {small:.1f} MB at 100,000 lines, {large:.1f} MB at 1,000,000")


def rank(bench: Bench) -> None:
    sources = [path.read_bytes() for path in sorted((Path(__file__).parent.parent / "src").rglob("*.rs"))]
    for count in (5000, 50_000):
        for number in range(count):
            path = bench.folder / "tree" / str(number // 50) / f"{number}.rs"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(sources[number % len(sources)])
        command = [bench.jev, "rank", "where are failed requests retried?", "tree", "--lexical"]
        ours, theirs = bench.medians([command, ["rg", "-c", "retry", "tree"]], 3)
        cost = bench.succeed(command)
        print(
            f"rank {count} files: {ours:.0f} ms, {ours / theirs:.1f} times rg -c, on {cost.cpu / cost.seconds:.1f} cores"
        )


CASES: list[Callable[[Bench], None]] = [call, latency, cpu, dialects, grep, rank]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--peer", type=Path, help="the binary of the crate jev-cli 0.2.0")
    parser.add_argument("--case", action="append", choices=[case.__name__ for case in CASES])
    options = parser.parse_args()
    for case in CASES:
        if not options.case or case.__name__ in options.case:
            with tempfile.TemporaryDirectory() as folder:
                case(Bench(options.jev, options.peer, Path(folder)))


if __name__ == "__main__":
    main()
