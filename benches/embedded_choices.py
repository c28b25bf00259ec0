"""The embedded judge on choices with many options and on long texts: each model's accuracy and processor time.

The rules were tuned on Banking77's training file, Reuters' training part, the first half of the film reviews and
every second Brown text, so this reports on the rest. The labels are those of each corpus's authors.
"""

import argparse
import csv
import random
import re
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from common import Jev, parse_jsonl

DEFAULT = "flan-t5-base"
LONG_WORDS = range(450, 800)
NEWS_TOPICS = {
    "acq": "mergers and acquisitions",
    "crude": "crude oil",
    "trade": "international trade",
    "interest": "interest rates",
    "earn": "company earnings",
}
GENRES = {"d": "religion", "h": "government", "j": "science", "p": "romance"}
OPINIONS = {"neg": "a bad film", "pos": "a good film"}


@dataclass
class Task:
    name: str
    options: list[str]
    # Each is a text and its label.
    examples: list[tuple[str, str]]


def task(name: str, texts: dict[str, Iterable[str]], per_class: int) -> Task:
    examples = [(text, label) for label, own in texts.items() for text in islice(own, per_class)]
    return Task(name, list(texts), examples)


def labelled_texts(path: Path) -> dict[str, Iterable[str]]:
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    random.Random(0).shuffle(rows)
    labels = sorted({row["label"] for row in rows})
    return {label: [row["text"] for row in rows if row["label"] == label] for label in labels}


def long_texts(paths: Iterable[Path]) -> Iterator[str]:
    for path in paths:
        words = path.read_text(encoding="latin-1").split()
        if len(words) in LONG_WORDS:
            yield " ".join(words)


def untagged(path: Path) -> str:
    """The first 600 words of a Brown text, without their parts of speech."""
    words = [word.rsplit("/", 1)[0] for word in path.read_text(encoding="latin-1").split()]
    return re.sub(r" ([.,;?!])", r"\1", " ".join(words[:600]))


def long_tasks(corpora: Path, per_class: int) -> list[Task]:
    index = [line.split() for line in (corpora / "reuters/cats.txt").read_text(encoding="ascii").splitlines()]
    news: dict[str, Iterable[str]] = {}
    for topic, label in NEWS_TOPICS.items():
        names = [name for name, *topics in index if topics == [topic] and name.startswith("test")]
        news[label] = long_texts(corpora / "reuters" / name for name in names)
    genres: dict[str, Iterable[str]] = {
        label: map(untagged, sorted(corpora.glob(f"brown/c{letter}[0-9][0-9]"))[1::2])
        for letter, label in GENRES.items()
    }
    films: dict[str, Iterable[str]] = {
        label: long_texts(sorted(corpora.glob(f"movie_reviews/{folder}/*"))[500:]) for folder, label in OPINIONS.items()
    }
    return [task("news", news, per_class), task("genres", genres, per_class), task("films", films, 4 * per_class)]


def measure(jev: Jev, work: Task, model: str) -> None:
    question = {"type": "choice", "instructions": "What is this about?", "options": work.options}
    records = [{"text": text, "label": label} for text, label in work.examples]
    run = jev.over_records("batch", question, records, "--model", model)
    right = sum(answer["choice"] == answer["input"]["label"] for answer in parse_jsonl(run.stdout))
    print(
        f"{work.name}, {len(work.options)} options, {model}: {right} of {len(records)} right "
        f"({right / len(records):.3f}), {run.processor_seconds / len(records):.3f} CPU-seconds a text",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jev", type=Path, default=Path("target/release/jev"))
    parser.add_argument("--model", type=Path, required=True, help="the model folder")
    parser.add_argument("--judge", action="append", help="a name for jev's --model, in place of the usual ones")
    parser.add_argument("--labelled", type=Path, help="a CSV of text and label, such as banking77-test.csv")
    parser.add_argument("--corpora", type=Path, help="nltk_data/corpora, with reuters, brown and movie_reviews")
    parser.add_argument("--per-class", type=int, default=10)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        jev = Jev(options.jev, options.model, Path(scratch))
        if options.labelled:
            whole = task(options.labelled.stem, labelled_texts(options.labelled), options.per_class)
            few = Task("its first labels, for the time", whole.options[:5], whole.examples[: 5 * options.per_class])
            for judge in options.judge or [DEFAULT]:
                measure(jev, whole, judge)
                if len(few.options) < len(whole.options):
                    measure(jev, few, judge)
        if options.corpora:
            for work in long_tasks(options.corpora, options.per_class):
                for judge in options.judge or [DEFAULT]:
                    measure(jev, work, judge)


if __name__ == "__main__":
    main()
