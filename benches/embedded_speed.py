"""The embedded judge's speed, memory and agreement, beside PyTorch in the same run.

Needs torch and transformers. jev is always timed as a whole process; except for the
single short question, PyTorch is timed with its model already loaded.
"""

import json
import math
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from embedded_common import Jev, arguments, parse_jsonl, read_jsonl, run

if TYPE_CHECKING:
    from embedded_peer import Pair, Peer

# What jev adds to the log-odds of a question about a topic (docs/embedded-judge.md).
TOPIC_BIAS = 0.5
TOPIC = "a card"
QUESTION = f"Is this about {TOPIC}?"
PAIRS = 500
LONG_PAIR_TOKENS = 350
PEER_BATCH_SIZES = (16, 32, 64, 128)


def about(topic: str) -> str:
    return f"This example is about {topic}"


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def race(rounds: int, ours: Callable[[], object], theirs: Callable[[], object]) -> tuple[float, float]:
    """The median time of each, taking turns so that a busy spell slows both."""
    times = [(seconds(ours), seconds(theirs)) for _ in range(rounds)]
    first, second = map(statistics.median, zip(*times, strict=True))
    return first, second


def batch(jev: Jev, question: dict[str, Any], texts: list[str]) -> list[Any]:
    records = ({"text": text} for text in texts)
    return parse_jsonl(jev.over_records("batch", question, records).stdout)


def noul(instructions: str) -> dict[str, Any]:
    return {"type": "noul", "instructions": instructions}


def memory(jev: Jev, texts: list[str], records: int) -> None:
    for count in (records // 10, records):
        # The number keeps records distinct, as jev asks about equal ones once.
        numbered = ({"text": f"{texts[n % len(texts)]} {n}"} for n in range(count))
        outcome = jev.over_records("batch", noul(QUESTION), numbered)
        print(f"peak memory, {count} records: {outcome.peak_megabytes:.0f} MB")


def one_question(jev: Jev, text: str, rounds: int) -> None:
    script = str(Path(__file__).with_name("embedded_peer.py"))
    ours, theirs = race(
        rounds,
        lambda: jev("noul", QUESTION, "--state", text),
        lambda: run([sys.executable, script, str(jev.model), text, about(TOPIC)]),
    )
    print(f"one question: {ours:.2f} s against {theirs:.2f} s, 1/{theirs / ours:.0f}")


def long_pair(jev: Jev, peer: "Peer", texts: list[str], rounds: int) -> None:
    words = iter(" ".join(texts).split())
    text = next(words)
    while peer.tokens((text, about(TOPIC))) < LONG_PAIR_TOKENS:
        text += f" {next(words)}"
    pair = (text, about(TOPIC))
    peer.log_odds([pair])
    ours, theirs = race(
        rounds,
        lambda: jev("noul", QUESTION, "--state", text),
        lambda: peer.log_odds([pair]),
    )
    print(f"one pair of {peer.tokens(pair)} tokens: {ours:.2f} s against {theirs:.2f} s")


def throughput(jev: Jev, peer: "Peer", texts: list[str], topics: list[str], rounds: int) -> None:
    pairs = [(text, about(TOPIC)) for text in texts]
    size = min(
        PEER_BATCH_SIZES,
        key=lambda size: seconds(partial(peer.log_odds, pairs[:256], size)),
    )
    print(f"PyTorch's best batch size: {size}")
    few = texts[: len(texts) // len(topics)]
    choice = {"type": "choice", "instructions": "Which topic?", "options": topics}
    lines = jev.file("lines.txt", texts)
    cases: dict[str, tuple[Callable[[], object], list[Pair]]] = {
        "batch": (lambda: batch(jev, noul(QUESTION), texts), pairs),
        "grep": (lambda: jev("grep", QUESTION, lines), pairs),
        f"choice of {len(topics)}": (
            lambda: batch(jev, choice, few),
            [(text, about(topic)) for text in few for topic in topics],
        ),
    }
    for name, (action, work) in cases.items():
        ours, theirs = race(rounds, action, partial(peer.log_odds, work, size))
        print(f"{name}: {len(work) / ours:.1f} pairs/s against {len(work) / theirs:.1f}, {theirs / ours:.2f} times")


def sigmoid(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def agreement(jev: Jev, peer: "Peer", texts: list[str]) -> None:
    # Every fiftieth state is long, to reach the far relative positions.
    states = [" ".join(texts[n : n + 30]) if n % 50 == 0 else text for n, text in enumerate(texts)]
    records = batch(jev, noul(QUESTION), states)
    pairs = [(state, about(TOPIC)) for state in states]
    ours = [record["noul"] for record in records]
    theirs = [sigmoid(value + TOPIC_BIAS) for value in peer.log_odds(pairs, 10)]
    both = list(zip(ours, theirs, strict=True))
    errors = [abs(one - other) for one, other in both]
    same_side = sum((one >= 0.5) == (other >= 0.5) for one, other in both)
    same_length = sum(
        record["usage"]["input_tokens"] == peer.tokens(pair) for record, pair in zip(records, pairs, strict=True)
    )
    print(
        f"agreement on {len(pairs)} pairs: {same_side} on the same side of 0.5, "
        f"{same_length} of the same length, mean error {statistics.mean(errors):.5f}, "
        f"largest {max(errors):.5f}"
    )
    alone = [batch(jev, noul(QUESTION), [state])[0]["noul"] for state in states[:20]]
    change = max(abs(one - other) for one, other in zip(alone, ours, strict=False))
    print(f"largest change from batching, over {len(alone)} records: {change:.4f}")


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--memory-records", type=int, default=10_000)
    options = parser.parse_args()
    texts = list(dict.fromkeys(row["text"] for row in read_jsonl(options.data)))
    topics = [name.replace("_", " ") for name in json.loads(options.intents.read_bytes())]
    with tempfile.TemporaryDirectory() as scratch:
        jev = Jev(options.jev, options.model, Path(scratch))
        memory(jev, texts, options.memory_records)
        one_question(jev, texts[0], options.rounds)

        # Only now, since a child's peak memory starts from that of its parent.
        from embedded_peer import Peer

        peer = Peer(str(options.model))
        print(peer.describe())
        agreement(jev, peer, texts[:PAIRS])
        long_pair(jev, peer, texts, 3 * options.rounds)
        throughput(jev, peer, texts[:PAIRS], topics, options.rounds)


if __name__ == "__main__":
    main()
