"""The time and memory of `jev group` on many different texts, beside the time of embedding them.

The first run embeds the texts and stores the embeddings. The second does all the same work but the embedding, so the
difference between them is the time of embedding.
"""

import argparse
import csv
import os
import random
import subprocess
import tempfile
import time
from pathlib import Path


def write_texts(seeds: list[str], count: int, path: Path) -> None:
    """Each text is a seed with a few words of another, so that all differ and the topics remain."""
    draw = random.Random(0)
    texts: dict[str, None] = {}
    while len(texts) < count:
        texts[" ".join([draw.choice(seeds), *draw.choice(seeds).split()[-3:]])] = None
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([("id", "text"), *enumerate(texts)])


def measure(name: str, command: list[str | Path], home: Path) -> float:
    start = time.monotonic()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env={**os.environ, "JEV_HOME": str(home)})
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"{name} failed")
    seconds = usage.ru_utime + usage.ru_stime
    print(
        f"{name}: {seconds:.1f} CPU-s, {time.monotonic() - start:.1f} s, {usage.ru_maxrss / 1024:.0f} MiB", flush=True
    )
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jev", type=Path, default=Path("target/release/jev"))
    parser.add_argument("--records", type=int, default=100_000)
    parser.add_argument("data", type=Path, help="a CSV file with a column of short texts, named text")
    arguments = parser.parse_args()
    if "JEV_MODEL_DIR" not in os.environ:
        parser.error("set JEV_MODEL_DIR to a folder that holds the encoder, so that no download is timed")
    with arguments.data.open(newline="") as file:
        seeds = [row["text"] for row in csv.DictReader(file)]

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_texts(seeds, arguments.records, folder / "texts.csv")
        command = [arguments.jev, "group", folder / "texts.csv", "--each"]
        first = measure("first run", command, folder)
        embedding = first - measure("with stored embeddings", command, folder)
        duplicates = measure("--duplicates, with stored embeddings", [*command, "--duplicates"], folder)
    print(f"times the time of embedding: {first / embedding:.2f}, and {1 + duplicates / embedding:.2f} for duplicates")


if __name__ == "__main__":
    main()
