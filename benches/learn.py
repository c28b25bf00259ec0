"""Measures `jev label` and `jev learn` on public data. data.py builds it.

Each data set is two CSV files whose first column is the text and whose second is the label.
"""

import argparse
import csv
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Row = tuple[str, str]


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


@dataclass
class Run:
    stdout: str
    cpu_seconds: float
    peak_megabytes: float

    def json(self) -> Any:
        return json.loads(self.stdout)


@dataclass
class Score:
    accuracy: float
    coverage: float
    precision: float | None
    summary: Any


@dataclass
class Bench:
    binary: Path
    home: Path
    train: list[Row]
    test: list[Row]
    draws: int | None
    sizes: list[int] | None

    def jev(self, *arguments: str) -> Run:
        with subprocess.Popen(
            [str(self.binary), *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, "JEV_HOME": str(self.home)},
        ) as process:
            assert process.stdout is not None
            stdout = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            sys.exit(f"jev {arguments[0]} ended with {os.waitstatus_to_exitcode(status)}")
        unit = 1 if sys.platform == "darwin" else 1024
        return Run(stdout, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6)

    def label(self, rows: list[Row], *flags: str) -> Run:
        sheet = write_rows(self.home / "sheet.csv", rows)
        output = self.home / "done.csv"
        output.unlink(missing_ok=True)
        columns = ["--text", "text", "--label", "label"]
        return self.jev("label", sheet, *columns, "--output", str(output), *flags)

    def done(self) -> list[dict[str, str]]:
        with (self.home / "done.csv").open(encoding="utf-8", newline="") as file:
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

    def question_file(self) -> str:
        options = sorted({label for _, label in self.train})
        question = {"type": "choice", "instructions": "Which fits best?", "options": options}
        path = self.home / "question.json"
        path.write_text(json.dumps({**question, "state": {"$bind": "text"}}), encoding="utf-8")
        return str(path)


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


def everything(bench: Bench) -> None:
    """Accuracy with every label. The result does not depend on their order, so one run is all."""
    show(f"all {len(bench.train)} labels", [bench.score(bench.train)])


def promise(bench: Bench) -> None:
    """How often a precision of 0.95 is met, with 10 labels a class."""
    draws = [draw_each(bench.train, 10, seed) for seed in range(bench.draws or 20)]
    show("--precision 0.95", [bench.score(draw, "--precision", "0.95") for draw in draws], 0.95)


def few(bench: Bench) -> None:
    """Accuracy with 100 labels drawn at random."""
    for count in bench.sizes or [100]:
        seeds = range(bench.draws or 5)
        draws = [random.Random(seed).sample(bench.train, count) for seed in seeds]
        show(f"{count} labels", [bench.score(draw) for draw in draws])


def unlabelled(bench: Bench) -> None:
    """The accuracy of --local with no labels."""
    test = write_rows(bench.home / "test.csv", bench.test)
    report = bench.jev("calibrate", bench.question_file(), test, "--label", "label", "--local")
    print(f"--local: accuracy {report.json()['accuracy']:.3f}")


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


def categories(bench: Bench) -> None:
    """The time for 7 and for 70 categories, with 10 labels each and 500 blank rows, embedding included."""
    names = sorted({label for _, label in bench.train})
    seconds = []
    for count in [7, 70]:
        labelled = [row for row in draw_each(bench.train, 10, 0) if row[1] in names[:count]]
        seconds.append(bench.label(labelled + blank(bench.test[:500]), "--no-cache", "--judge", "never").cpu_seconds)
    print(f"{seconds[0]:.1f} and {seconds[1]:.1f} CPU s: {seconds[1] / seconds[0]:.1f} times")


def speed(bench: Bench) -> None:
    """Learning from 10,000 rows against embedding them, and a rerun after three corrections."""
    rows = bench.train[:10_000]
    question = bench.question_file()

    def learn(rows: list[Row]) -> Run:
        data = write_rows(bench.home / "labelled.csv", rows)
        return bench.jev("learn", question, data, "--label", "label")

    bench.jev("cache", "clear")
    first = learn(rows)
    rerun = learn([(text, rows[-1][1]) for text, _ in rows[:3]] + rows[3:])
    embedding = first.cpu_seconds - rerun.cpu_seconds
    size = (bench.home / "question.learned.json").stat().st_size
    print(
        f"learning {first.cpu_seconds:.1f} CPU s, of which embedding {embedding:.1f}:"
        f" {first.cpu_seconds / embedding:.2f} times; {first.peak_megabytes:.0f} MB;"
        f" the rerun embedded {rerun.json()['embedded']} texts; the file has {size // 1000} kB"
    )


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
        book.save(bench.home / "in.xlsx")
        files = [str(bench.home / "in.xlsx"), "--output", str(bench.home / "out.xlsx")]
        run = bench.jev("label", *files, "--text", "text", "--label", "label")
        print(f"{count} rows: {run.peak_megabytes:.0f} MB, {run.cpu_seconds:.0f} CPU s", flush=True)


MEASURES: dict[str, Callable[[Bench], None]] = {
    "per-class": per_class,
    "all": everything,
    "promise": promise,
    "few": few,
    "unlabelled": unlabelled,
    "chosen": chosen,
    "categories": categories,
    "speed": speed,
    "memory": memory,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="\n".join(f"{name}: {measure.__doc__}" for name, measure in MEASURES.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("train", type=Path)
    parser.add_argument("test", type=Path)
    parser.add_argument("measures", nargs="+", choices=MEASURES)
    parser.add_argument("--jev", type=Path, default=Path("target/release/jev"))
    parser.add_argument("--home", type=Path, help="a folder that keeps embeddings between runs")
    parser.add_argument("--draws", type=int, help="in place of each measure's own number")
    parser.add_argument("--sizes", type=int, nargs="+", help="in place of each measure's own")
    options = parser.parse_args()
    train, test = read_rows(options.train), read_rows(options.test)
    with tempfile.TemporaryDirectory() as scratch:
        home = options.home or Path(scratch)
        home.mkdir(parents=True, exist_ok=True)
        bench = Bench(options.jev.resolve(), home, train, test, options.draws, options.sizes)
        for name in options.measures:
            MEASURES[name](bench)


if __name__ == "__main__":
    main()
