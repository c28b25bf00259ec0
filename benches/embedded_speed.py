"""The embedded judge's speed and memory, beside CTranslate2 and ONNX Runtime in the same run.

Needs torch, transformers, ctranslate2, onnx and onnxruntime. The question compares two fields, so that Flan-T5 answers
alone and all do the same work. jev is timed as a whole process, and the others with their model loaded.
"""

import csv
import os
import statistics
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from common import Jev, arguments, race, timed

COMPARISON = "Do `a` and `b` ask the same thing?"
PEER_BATCH_SIZES = (8, 32)


def one_question(jev: Jev, text: str) -> None:
    runs = [jev("noul", "--local", "Is this about a card?", "--state", text) for _ in range(9)]
    seconds = statistics.median(run.seconds for run in runs)
    print(f"one question to both models: {seconds:.2f} s, {max(run.peak_megabytes for run in runs):.0f} MB")


def throughput(jev: Jev, pairs: list[tuple[str, str]], rounds: int) -> None:
    # Only now, since a child's peak memory starts from that of its parent.
    import embedded_peer
    import transformers

    folder, threads = Path(os.environ["JEV_MODEL_DIR"], "flan-t5-base"), os.cpu_count() or 1
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    question = COMPARISON.replace("`", "")
    prompts = [tokenizer(f'a: "{a}" b: "{b}" Answer yes or no. {question}').input_ids for a, b in pairs]
    records = [{"text": {"a": a, "b": b}} for a, b in pairs]
    noul = {"type": "noul", "instructions": COMPARISON}
    actions: dict[str, Callable[[], object]] = {"jev": partial(jev.over_records, "batch", noul, records, "--quiet")}
    for library in (embedded_peer.ctranslate, embedded_peer.onnx):
        for name, peer in library(folder, jev.home, threads).items():
            times = {size: timed(partial(peer, prompts[:64], size)) for size in PEER_BATCH_SIZES}
            actions[name] = partial(peer, prompts, min(times, key=times.__getitem__))
    race(f"{len(pairs)} pairs", actions, rounds)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--data", type=Path, required=True, help="a CSV with a column `text`, such as Banking77")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--pairs", type=int, default=200)
    options = parser.parse_args()
    with options.data.open(encoding="utf-8", newline="") as file:
        texts = [row["text"] for row in csv.DictReader(file)][: 2 * options.pairs]
    with tempfile.TemporaryDirectory() as scratch:
        jev = Jev(options.jev, Path(scratch))
        one_question(jev, texts[0])
        throughput(jev, list(zip(texts[::2], texts[1::2], strict=True)), options.rounds)


if __name__ == "__main__":
    main()
