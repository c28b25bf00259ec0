"""Measures `jev label` on public data. data.py builds it.

Each data set is two CSV files whose first column is the text and whose second is the label.
"""

import csv
import statistics
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from common import Jev, Row, Run, arguments, blank, draw_each, read_rows, write_rows


@dataclass
class Score:
    accuracy: float
    coverage: float
    precision: float | None
    summary: Any


@dataclass
class Bench:
    jev: Jev
    train: list[Row]
    test: list[Row]
    draws: int | None
    sizes: list[int] | None

    def label(self, rows: list[Row], *flags: str) -> Run:
        sheet = write_rows(self.jev.home / "sheet.csv", rows)
        output = self.jev.home / "done.csv"
        output.unlink(missing_ok=True)
        columns = ["--text", "text", "--label", "label"]
        return self.jev("label", sheet, *columns, "--output", str(output), *flags)

    def done(self) -> list[dict[str, str]]:
        with (self.jev.home / "done.csv").open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    def score(self, labelled: list[Row], *flags: str, rest: list[Row] | None = None) -> Score:
        """Learns from `labelled`, and marks the answers to the rest, which by default are the test rows."""
        rest = rest or self.test
        summary = self.label(labelled + blank(rest), *flags).json()
        answers = self.done()[len(labelled) :]
        marks = [
            (answer["label_jev"].lower() == label.lower(), answer["label_status"] == "sure")
            for answer, (_, label) in zip(answers, rest, strict=True)
        ]
        sure = [is_right for is_right, is_sure in marks if is_sure]
        accuracy = statistics.mean(is_right for is_right, _ in marks)
        precision = statistics.mean(sure) if sure else None
        return Score(accuracy, len(sure) / len(marks), precision, summary)


def show(title: str, scores: list[Score], target: float = 0.9) -> None:
    def spread(values: list[float]) -> str:
        return f"{statistics.mean(values):.3f} ({min(values):.3f} to {max(values):.3f})"

    precisions = [score.precision for score in scores if score.precision is not None]
    line = f"{title}: accuracy {spread([score.accuracy for score in scores])}"
    line += f", sure of {spread([score.coverage for score in scores])}"
    if precisions:
        met = sum(precision >= target for precision in precisions)
        line += f", precision {spread(precisions)}, met in {met} of {len(precisions)}"
    print(line, scores[0].summary["signals"], flush=True)


def per_class(bench: Bench) -> None:
    """Accuracy with 3 and 10 labels a class."""
    for count in bench.sizes or [3, 10]:
        draws = [draw_each(bench.train, count, seed) for seed in range(bench.draws or 5)]
        show(f"{count} a class", [bench.score(draw) for draw in draws])


def chosen(bench: Bench) -> None:
    """231 of the test rows, as --next picks them from no labels in 7 rounds, scored on the rest."""
    rest = [(" ".join(text.split()), label) for text, label in bench.test]
    labelled: list[Row] = []
    for step in [77, 44, 22, 22, 22, 22, 22]:
        run = bench.label(labelled + blank(rest), "--next", str(step), "--judge", "never")
        places = {row["line"] - 2 - len(labelled) for row in run.json()["next"]}
        labelled += [rest[place] for place in sorted(places)]
        rest = [row for place, row in enumerate(rest) if place not in places]
    show(f"{len(labelled)} labels by --next", [bench.score(labelled, rest=rest)])


def memory(bench: Bench) -> None:
    """Peak memory for 100,000 distinct rows, from workbook to workbook, with 10 labels a class. Needs openpyxl."""
    import openpyxl

    labelled = draw_each(bench.train, 10, 0)
    texts = [text for text, _ in bench.train]
    for count in bench.sizes or [100_000]:
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        rest = ((f"{texts[n % len(texts)]} #{n}", None) for n in range(count - len(labelled)))
        for row in [("text", "label"), *labelled, *rest]:
            sheet.append(row)
        book.save(bench.jev.home / "in.xlsx")
        files = [str(bench.jev.home / "in.xlsx"), "--output", str(bench.jev.home / "out.xlsx")]
        run = bench.jev("label", *files, "--text", "text", "--label", "label")
        print(f"{count} rows: {run.peak_megabytes:.0f} MB, {run.processor_seconds:.0f} CPU s", flush=True)


MEASURES: dict[str, Callable[[Bench], None]] = {
    "per-class": per_class,
    "chosen": chosen,
    "memory": memory,
}


def main() -> None:
    parser = arguments(__doc__)
    parser.epilog = " ".join(f"{name}: {measure.__doc__}" for name, measure in MEASURES.items())
    parser.add_argument("train", type=Path)
    parser.add_argument("test", type=Path)
    parser.add_argument("measures", nargs="+", choices=MEASURES)
    parser.add_argument("--home", type=Path, help="a folder that keeps embeddings between runs")
    parser.add_argument("--draws", type=int, help="in place of each measure's own number")
    parser.add_argument("--sizes", type=int, nargs="+", help="in place of each measure's own")
    options = parser.parse_args()
    train, test = read_rows(options.train), read_rows(options.test)
    with tempfile.TemporaryDirectory() as scratch:
        home = options.home or Path(scratch)
        home.mkdir(parents=True, exist_ok=True)
        bench = Bench(Jev(options.jev, home), train, test, options.draws, options.sizes)
        for name in options.measures:
            MEASURES[name](bench)


if __name__ == "__main__":
    main()
