"""How far `jev label`'s shares are from the truth, and how often their ranges hold it, however the labels were chosen.

A survey is a CSV of `text,label`, or JSON lines of `text`, `codes` and `split`, as in mxli417/co_benchmark.
With `--tags` it scores the codes of that split instead.
"""

import json
import random
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from statistics import mean
from typing import Any

from common import Row, arguments, draw_each, read_rows

ROWS, LABELS = 3000, 300


def at_random(rows: list[Row], seed: int) -> set[int]:
    return set(random.Random(seed).sample(range(len(rows)), LABELS))


def ten_of_each(rows: list[Row], seed: int) -> set[int]:
    numbered = [(str(position), name) for position, (_, name) in enumerate(rows)]
    return {int(position) for position, _ in draw_each(numbered, 10, seed)}


def shorter_ones(rows: list[Row], seed: int) -> set[int]:
    draw = random.Random(seed)
    return set(sorted(range(len(rows)), key=lambda row: len(rows[row][0]) * draw.uniform(0.2, 5))[:LABELS])


def too_few_of_the_largest(rows: list[Row], seed: int) -> set[int]:
    draw = random.Random(seed)
    ((largest, _),) = Counter(label for _, label in rows).most_common(1)
    return set(sorted(range(len(rows)), key=lambda row: draw.random() * (2 if rows[row][1] == largest else 1))[:LABELS])


def slightly_more_of_the_largest(rows: list[Row], seed: int) -> set[int]:
    draw = random.Random(seed)
    ((largest, _),) = Counter(label for _, label in rows).most_common(1)
    return set(
        sorted(range(len(rows)), key=lambda row: draw.random() / (1.3 if rows[row][1] == largest else 1))[:LABELS]
    )


CHOICES: list[Callable[[list[Row], int], set[int]]] = [
    at_random,
    ten_of_each,
    shorter_ones,
    too_few_of_the_largest,
    slightly_more_of_the_largest,
]


def label(jev: list[str], rows: list[dict[str, Any]], *flags: str) -> tuple[Any, list[Any]]:
    with tempfile.TemporaryDirectory() as folder:
        sheet, output = Path(folder, "in.jsonl"), Path(folder, "out.jsonl")
        sheet.write_text("".join(json.dumps(row) + "\n" for row in rows))
        command = [*jev, str(sheet), "--text", "text", "--label", "label", "--output", str(output), *flags]
        summary = subprocess.run(command, capture_output=True, check=True).stdout
        return json.loads(summary), [json.loads(line) for line in output.read_text().split("\n") if line]


def read_survey(path: Path) -> list[Row]:
    if path.suffix == ".csv":
        return read_rows(path)
    # The answers that have one code, of which the rare ones are joined.
    rows = [(row["text"], row["codes"][0]) for row in map(json.loads, path.open()) if len(row["codes"]) == 1]
    common = dict(Counter(code for _, code in rows).most_common(8))
    return [(text, code if code in common else "other") for text, code in rows]


def score_shares(jev: list[str], path: Path, draws: int) -> None:
    rows = read_survey(path)
    rows = random.Random(0).sample(rows, min(ROWS, len(rows)))
    truth = {name: count / len(rows) for name, count in Counter(name for _, name in rows).items()}
    for choose in CHOICES:
        errors, counted, holds, widths, ranged = [], [], [], [], 0
        for seed in range(draws):
            chosen = choose(rows, seed)
            sheet = [{"text": text, "label": name if at in chosen else ""} for at, (text, name) in enumerate(rows)]
            found = label(jev, sheet)[0]["categories"]
            errors.append(max(abs(own["estimate"] - truth[own["category"]]) for own in found))
            counted.append(max(abs(own["share"] - truth[own["category"]]) for own in found))
            holds += [own["low"] <= truth[own["category"]] <= own["high"] for own in found if own["low"] is not None]
            widths += [own["high"] - own["low"] for own in found if own["low"] is not None]
            ranged += found[0]["low"] is not None
        print(
            f"{path.stem}, {len(rows)} rows, {choose.__name__}: the worst share is {100 * mean(errors):.1f} points off"
            f" ({100 * mean(counted):.1f} if counted); ranges in {ranged} of {draws}; {sum(holds)} of {len(holds)} hold"
            f", and they are {100 * mean(widths or [0]):.1f} points wide"
        )


def score_tags(jev: list[str], path: Path) -> None:
    rows = [json.loads(line) for line in path.open()]
    sheet = [{"text": row["text"], "label": None if row["split"] == "test" else row["codes"]} for row in rows]
    scores, sure = [], []
    for row, filled in zip(rows, label(jev, sheet, "--tags")[1], strict=True):
        if row["split"] == "test":
            true, found = set(row["codes"]), set(filled["label_jev"].split(", ")) - {"none"}
            scores.append(2 * len(true & found) / (len(true) + len(found)) if true | found else 1)
            sure += [true == found] if filled["label_status"] == "sure" else []
    print(f"{path.stem}: mean F1 {mean(scores):.3f}; {len(sure)} of {len(scores)} sure, and {sum(sure)} of those right")


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("surveys", type=Path, nargs="+")
    parser.add_argument("--draws", type=int, default=20)
    parser.add_argument("--tags", action="store_true")
    options, flags = parser.parse_known_args()
    for path in options.surveys:
        if options.tags:
            score_tags([options.jev, "label", *flags], path)
        else:
            score_shares([options.jev, "label", *flags], path, options.draws)


if __name__ == "__main__":
    main()
