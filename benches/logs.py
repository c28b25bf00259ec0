"""How well and how fast `jev group` finds a log's patterns, beside Drain3.

Each file has one line of a log a line, after its true template's id and a tab, as Loghub's samples give them.
"""

import json
import random
import re
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import mean

from common import Run, arguments, race, run
from drain3 import TemplateMiner
from drain3.template_miner_config import TemplateMinerConfig


def sets(labels: Sequence[object]) -> set[frozenset[int]]:
    members = defaultdict(set)
    for index, label in enumerate(labels):
        members[label].add(index)
    return set(map(frozenset, members.values()))


def accuracy(truth: Sequence[object], found: Sequence[object]) -> float:
    """The share of lines whose group is exactly their true one."""
    return sum(map(len, sets(truth) & sets(found))) / len(truth)


def drain(lines: list[str]) -> list[int]:
    miner = TemplateMiner(config=TemplateMinerConfig())
    return [miner.add_log_message(line)["cluster_id"] for line in lines]


def varied(lines: list[str]) -> list[str]:
    """Fifty times as many lines, with other numbers, so that remembering whole lines would not help."""
    draw = random.Random(0)
    return [re.sub(r"\d{4,}", lambda _: str(draw.randrange(1000, 10**6)), line) for line in lines * 50]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--speed", action="store_true", help="also time 1,000,000 and 10,000,000 lines")
    parser.add_argument("--logdrain", help="the binary of the crate logdrain-cli, to time beside jev")
    parser.add_argument("logs", type=Path, nargs="+")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "input.log")

        def group(lines: list[str], times: int, *flags: str) -> Run:
            text = "".join(f"{line}\n" for line in lines)
            with log.open("w") as file:
                file.writelines([text] * times)
            return run([options.jev, "group", str(log), *flags])

        scores, everything = [], []
        for path in options.logs:
            rows = [row.split("\t", 1) for row in path.read_text().splitlines()]
            truth, lines = [row[0] for row in rows], [row[1] for row in rows]
            found = [json.loads(record)["group"] for record in group(lines, 1, "--each").stdout.splitlines()]
            scores.append((accuracy(truth, found), accuracy(truth, drain(lines))))
            print(f"{path.stem:16} jev {scores[-1][0]:.3f}, Drain3 {scores[-1][1]:.3f}")
            everything += lines
        print(f"{'mean':16} jev {mean(own for own, _ in scores):.3f}, Drain3 {mean(peer for _, peer in scores):.3f}")
        if not options.speed:
            return
        lines = random.Random(0).sample(varied(everything), 100_000)
        start = time.perf_counter()
        drain(lines)
        peer = len(lines) / (time.perf_counter() - start)
        for times in (10, 100):
            seconds = group(lines, times).seconds
            if options.logdrain:
                commands = {"jev": [options.jev, "group", str(log)], "logdrain": [options.logdrain, str(log)]}
                race("beside the peer", {name: partial(run, command) for name, command in commands.items()})
            # A child's peak memory starts from its parent's, so a small parent reports it.
            peak = run(["sh", "-c", 'env time -f %M "$@" 2>&1 >/dev/null', "-", options.jev, "group", str(log)])
            rate = times * len(lines) / seconds
            print(
                f"{times * len(lines):,} lines: {seconds:.2f} s, {int(peak.stdout) / 1000:.0f} MB,"
                f" {rate / peer:.1f} times Drain3's {peer:,.0f} a second"
            )


if __name__ == "__main__":
    main()
