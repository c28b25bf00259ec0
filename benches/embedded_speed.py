"""The embedded judge's speed, memory and agreement, beside PyTorch and ONNX Runtime in the same run.

Needs torch, transformers, onnx and onnxruntime. jev is always timed as a whole process; except for the single short
question, the others are timed with their model already loaded. To limit the cores, set RAYON_NUM_THREADS and
OMP_NUM_THREADS to the same number.
"""

import math
import statistics
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from embedded_common import Jev, arguments, parse_jsonl, read_jsonl, run, timed

if TYPE_CHECKING:
    from embedded_peer import Pair, Peer

# What jev adds to the log-odds of a question about a topic (docs/embedded-judge.md).
TOPIC_BIAS = 0.5
TOPIC = "a card"
QUESTION = f"Is this about {TOPIC}?"
LONG_PAIR_TOKENS = 350
PEER_BATCH_SIZES = (16, 32, 64)


def about(topic: str) -> str:
    return f"This example is about {topic}"


def race(name: str, rounds: int, ours: Callable[[], object], theirs: dict[str, Callable[[], object]]) -> None:
    """Prints the median times of each. They take turns, so that a busy spell slows them all."""
    actions = {"jev": ours, **theirs}
    turns = [[timed(action) for action in actions.values()] for _ in range(rounds)]
    print(name)
    for runner, times in zip(actions, zip(*turns, strict=True), strict=True):
        wall, processor = map(statistics.median, zip(*times, strict=True))
        print(f"  {runner}: {wall:.2f} s, {processor:.2f} CPU-seconds", flush=True)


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
    theirs = partial(run, [sys.executable, script, str(jev.model), text, about(TOPIC)])
    race("one question", rounds, partial(jev, "noul", QUESTION, "--state", text), {"PyTorch": theirs})


def long_pair(jev: Jev, peers: list["Peer"], texts: list[str], rounds: int) -> None:
    words = iter(" ".join(texts).split())
    text = next(words)
    while peers[0].tokens((text, about(TOPIC))) < LONG_PAIR_TOKENS:
        text += f" {next(words)}"
    pair = (text, about(TOPIC))
    ours = partial(jev, "noul", QUESTION, "--state", text)
    theirs: dict[str, Callable[[], object]] = {peer.describe(): partial(peer.log_odds, [pair]) for peer in peers}
    race(f"one pair of {peers[0].tokens(pair)} tokens", rounds, ours, theirs)


def at_best_batch_size(peer: "Peer", pairs: list["Pair"]) -> Callable[[], object]:
    some = pairs[: len(pairs) // 3]
    size = min(PEER_BATCH_SIZES, key=lambda size: timed(partial(peer.log_odds, some, size)).processor)
    return partial(peer.log_odds, pairs, size)


def throughput(jev: Jev, peers: list["Peer"], texts: list[str], rounds: int) -> None:
    pairs = [(text, about(TOPIC)) for text in texts]
    theirs = {peer.describe(): at_best_batch_size(peer, pairs) for peer in peers}
    race(f"batch of {len(texts)} texts", rounds, partial(batch, jev, noul(QUESTION), texts), theirs)


def sigmoid(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def agreement(jev: Jev, peer: "Peer", texts: list[str]) -> None:
    # Every fiftieth state is long, to reach the far relative positions.
    states = [" ".join(texts[n : n + 30]) if n % 50 == 0 else text for n, text in enumerate(texts)]
    records = batch(jev, noul(QUESTION), states)
    pairs = [(state, about(TOPIC)) for state in states]
    ours = [record["noul"] for record in records]
    theirs = [sigmoid(value + TOPIC_BIAS) for value in peer.log_odds(pairs, 4)]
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
    parser.add_argument("--pairs", type=int, default=500)
    options = parser.parse_args()
    texts = list(dict.fromkeys(row["text"] for row in read_jsonl(options.data)))
    with tempfile.TemporaryDirectory() as scratch:
        jev = Jev(options.jev, options.model, Path(scratch))
        if options.memory_records:
            memory(jev, texts, options.memory_records)
        one_question(jev, texts[0], options.rounds)

        # Only now, since a child's peak memory starts from that of its parent.
        from embedded_peer import OnnxPeer, Peer

        peers = [Peer(str(options.model)), OnnxPeer(str(options.model), Path(scratch))]
        throughput(jev, peers, texts[: options.pairs], options.rounds)
        long_pair(jev, peers, texts, 3 * options.rounds)
        agreement(jev, peers[0], texts[: options.pairs])


if __name__ == "__main__":
    main()
