"""How often "sure" fails on sheets that are labelled as people label them, and F1 for tags.

Give it Banking77's test file, and for the tags NLU++ as one {"text", "intents"} a line.
"""

import json
import random
import statistics
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from common import Jev, Row, arguments, blank, draw_each, read_rows, write_rows
from learn import Bench

Sheet = tuple[list[Row], list[Row]]


def of_topics(bench: Bench, count: int, seed: int) -> tuple[list[str], list[Row]]:
    topics = random.Random(seed).sample(sorted({label for _, label in bench.test}), count)
    return topics, [row for row in bench.test if row[1] in topics]


def split(rows: list[Row], labelled: list[Row]) -> Sheet:
    return labelled, [row for row in rows if row not in labelled]


def plain(bench: Bench, seed: int) -> Sheet:
    rows = of_topics(bench, 12, seed)[1]
    return split(rows, draw_each(rows, 10, seed))


def large_other(bench: Bench, seed: int) -> Sheet:
    topics, rows = of_topics(bench, 7, seed)
    others = [(text, "Other") for text, label in bench.test if label not in topics]
    rows += random.Random(seed).sample(others, 500)
    return split(rows, draw_each(rows, 10, seed))


def unlabelled_topic(bench: Bench, seed: int) -> Sheet:
    topics, rows = of_topics(bench, 9, seed)
    return split(rows, [row for row in draw_each(rows, 10, seed) if row[1] != topics[0]])


def replies(bench: Bench, seed: int) -> Sheet:
    rows = of_topics(bench, 30, seed)[1]
    labelled, rest = split(rows, draw_each(rows, 3, seed))
    return labelled + [(f"Re: {text} Any news?", label) for text, label in labelled], rest


def from_groups(bench: Bench, seed: int) -> Sheet:
    """Each group is named for its commonest topic, and the cells that are then wrong are cleared."""
    rows = of_topics(bench, 12, seed)[1]
    grouped = bench.jev("group", write_rows(bench.jev.home / "pile.csv", rows), "--each").stdout.splitlines()
    groups = [json.loads(line)["group"] for line in grouped]
    pairs = Counter(zip(groups, (label for _, label in rows), strict=True))
    names = {group: label for (group, label), _ in reversed(pairs.most_common())}
    return split(rows, [row for row, group in zip(rows, groups, strict=True) if names[group] == row[1]])


def rare_yes(bench: Bench, seed: int) -> Sheet:
    yes = [(text, "yes") for text, _ in of_topics(bench, 1, seed)[1]]
    others = [(text, "no") for text, _ in bench.test if (text, "yes") not in yes]
    no = random.Random(seed).sample(others, 1000)
    return yes[:6] + no[:294], yes[6:] + no[294:]


SHEETS: list[Callable[[Bench, int], Sheet]] = [plain, large_other, unlabelled_topic, replies, from_groups, rare_yes]


def promise(bench: Bench, draws: int) -> None:
    for make in SHEETS:
        scores, lost = [], []
        for seed in range(draws):
            labelled, rest = make(bench, seed)
            scores.append(bench.score(labelled, "--judge", "never", rest=rest))
            answers = zip(bench.done()[len(labelled) :], rest, strict=True)
            yeses = [(row["label_jev"], row["label_status"]) for row, (_, label) in answers if label == "yes"]
            lost += [answer == ("no", "sure") for answer in yeses]
        failed = sum(score.precision is not None and score.precision < 0.9 for score in scores)
        line = f"{make.__name__}: under 0.9 in {failed} of {draws}"
        line += f", sure of {statistics.mean(score.coverage for score in scores):.0%}"
        print(line + (f", {statistics.mean(lost):.0%} of yeses a sure no" if lost else ""), flush=True)


def tags(bench: Bench, path: Path, draws: int, skipped: int) -> None:
    """Eight common intents as tags, with 300 rows labelled."""
    records = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    common = Counter(intent for record in records for intent in record["intents"]).most_common()
    names = [name for name, _ in common[skipped : skipped + 8]]
    rows = [(record["text"], ", ".join(sorted(set(record["intents"]) & set(names))) or "none") for record in records]
    for seed in range(draws):
        random.Random(seed).shuffle(rows)
        bench.label(rows[:300] + blank(rows[300:]), "--tags")
        pairs = [
            (set(row["label_jev"].split(", ")) - {"none"}, set(truth.split(", ")) - {"none"})
            for row, (_, truth) in zip(bench.done()[300:], rows[300:], strict=True)
        ]
        hits = sum(len(answer & truth) for answer, truth in pairs)
        print(f"tags: micro F1 {2 * hits / sum(len(answer) + len(truth) for answer, truth in pairs):.3f}", flush=True)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("data", type=Path, help="a .csv for the promise, or a .jsonl for tags")
    parser.add_argument("--home", type=Path, help="a folder that keeps embeddings between runs")
    parser.add_argument("--draws", type=int, default=20)
    parser.add_argument(
        "--skip-tags", type=int, default=0, help="pass over so many of the commonest, to tune on others"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Jev(options.jev, options.home or Path(scratch)), [], [], None, None)
        if options.data.suffix == ".jsonl":
            tags(bench, options.data, options.draws, options.skip_tags)
        else:
            bench.test = read_rows(options.data)
            promise(bench, options.draws)


if __name__ == "__main__":
    main()
