"""The small sentence encoder's speed, beside sentence-transformers and ONNX Runtime in the same run.

Needs sentence-transformers and onnxruntime. jev is timed as a whole `jev label` process, which also loads the model,
learns from a few rows and writes a file. The others are timed on embedding alone, already loaded, with texts sorted by
length, at their best batch size.
"""

import argparse
import csv
import json
import os
import random
import statistics
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import onnxruntime
import torch
from common import Times, run, timed
from huggingface_hub import hf_hub_download
from sentence_transformers import SentenceTransformer

MODEL = "all-MiniLM-L6-v2"
BATCH_SIZES = (16, 32, 64)
LABELLED_ROWS = 20

Embed = Callable[[list[str], int], object]


def peers(threads: int) -> dict[str, Embed]:
    torch.set_num_threads(threads)
    model = SentenceTransformer(f"sentence-transformers/{MODEL}", device="cpu")
    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = threads
    floats, bytes_ = (
        onnxruntime.InferenceSession(hf_hub_download(f"Xenova/{MODEL}", f"onnx/{name}.onnx"), settings)
        for name in ("model", "model_quantized")
    )

    def with_pytorch(texts: list[str], size: int) -> object:
        return model.encode(texts, batch_size=size)

    def with_onnx(session: onnxruntime.InferenceSession, texts: list[str], size: int) -> object:
        lengths = [len(ids) for ids in model.tokenizer(texts).input_ids]
        ordered = [text for _, text in sorted(zip(lengths, texts, strict=True))]
        means = []
        for start in range(0, len(ordered), size):
            inputs = model.tokenizer(ordered[start : start + size], padding=True, return_tensors="np")
            mask = inputs["attention_mask"][:, :, None]
            means.append((session.run(None, dict(inputs))[0] * mask).sum(1) / mask.sum(1))
        return np.concatenate(means)

    return {
        f"sentence-transformers on PyTorch {torch.__version__}": with_pytorch,
        f"ONNX Runtime {onnxruntime.__version__}, float32": partial(with_onnx, floats),
        f"ONNX Runtime {onnxruntime.__version__}, int8": partial(with_onnx, bytes_),
    }


def label(options: argparse.Namespace, texts: list[str], scratch: Path) -> None:
    rows = [{"text": text, "label": "ab"[n % 2] if n < LABELLED_ROWS else ""} for n, text in enumerate(texts)]
    source, target = scratch / "in.jsonl", scratch / "out.jsonl"
    source.write_text("".join(f"{json.dumps(row)}\n" for row in rows), encoding="utf-8")
    target.unlink(missing_ok=True)
    command = [options.jev, "label", source, "--text", "text", "--label", "label", "--output", target]
    environment = {"JEV_HOME": scratch, "JEV_MODEL_DIR": options.model, "RAYON_NUM_THREADS": options.threads}
    run(
        [*map(str, command), "--encoder", "english", "--judge", "never", "--no-cache"],
        {name: str(value) for name, value in environment.items()},
    )


def best_batch_size(embed: Embed, texts: list[str]) -> int:
    embed(texts[:64], BATCH_SIZES[0])
    return min(BATCH_SIZES, key=lambda size: timed(partial(embed, texts[:500], size)).processor)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jev", type=Path, default=Path("target/release/jev"))
    parser.add_argument("--model", type=Path, required=True, help="the model folder")
    parser.add_argument("--data", type=Path, required=True, help="a CSV with a column `text`")
    parser.add_argument("--texts", type=int, default=3000)
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with options.data.open(encoding="utf-8", newline="") as file:
        texts = sorted({row["text"] for row in csv.DictReader(file)})
    texts = random.Random(0).sample(texts, min(options.texts, len(texts)))

    with tempfile.TemporaryDirectory() as scratch:
        actions: dict[str, Callable[[], object]] = {"jev": partial(label, options, texts, Path(scratch))}
        for name, embed in peers(options.threads).items():
            actions[name] = partial(embed, texts, best_batch_size(embed, texts))
        # They take turns, so that a busy spell slows them all.
        times: dict[str, list[Times]] = {name: [] for name in actions}
        for _ in range(options.rounds):
            for name, action in actions.items():
                times[name].append(timed(action))

    for name, rounds in times.items():
        wall, processor = map(statistics.median, zip(*rounds, strict=True))
        print(f"{name}: {len(texts) / wall:.0f} texts a second, {len(texts) / processor:.0f} a CPU-second")


if __name__ == "__main__":
    main()
