"""The embedded judge's accuracy and calibration on varied questions.

A file of tasks has one {"task", "question", "cases": [{"state", "label"}]} a line. Those in questions/ are
model-labelled. The judge was designed and fitted on tasks_fit.jsonl and on the public tasks in FITTED, so figures are
reported on tasks_report.jsonl and on the other public tasks.
"""

import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

from common import Jev, arguments, parse_jsonl, read_jsonl

FITTED = {
    *("banking-refund", "banking-lost_stolen", "banking-fees_interests", "tweets-emotion", "spam"),
    *("same-restaurant", "follows", "relation", "tone", "assistant"),
}
PLAIN = ("plain-", "banking-")


class Result(NamedTuple):
    is_right: bool
    # Of the answer that was given.
    probability: float
    is_doubted: bool


def result(answer: dict[str, Any], label: Any) -> Result:
    if answer["type"] == "noul":
        probabilities = {"True": answer["noul"], "False": 1 - answer["noul"]}
    else:
        probabilities = answer["probabilities"]
    best = max(probabilities, key=probabilities.__getitem__)
    return Result(best == str(label), probabilities[best], answer.get("sure") is False)


def ask(jev: Jev, question: dict[str, Any], cases: list[Any], flags: list[str]) -> list[Result]:
    records = ({"text": case["state"]} for case in cases)
    answers = parse_jsonl(jev.over_records("batch", question, records, "--quiet", *flags).stdout)
    return [result(answer, case["label"]) for answer, case in zip(answers, cases, strict=True)]


def show(name: str, results: list[Result]) -> None:
    confident = [each for each in results if each.probability >= 0.9]
    wrong = sum(not each.is_right for each in confident)
    print(
        f"{name:28} {len(results):4} cases, {mean(each.is_right for each in results):.3f} right,"
        f" {mean(each.probability >= 0.8 for each in results):4.0%} at 0.8,"
        f" {len(confident) / len(results):4.0%} at 0.9, {wrong / len(results):5.1%} wrong at 0.9,"
        f" {mean(each.is_doubted for each in results):4.0%} not sure",
        flush=True,
    )


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("tasks", type=Path, nargs="+")
    parser.add_argument("--fitted", action="store_true", help="of the public tasks, take those that were fitted on")
    parser.add_argument("--cases", type=int, help="at most so many of each task")
    parser.add_argument("--judge", help="for --model")
    options = parser.parse_args()
    flags = ["--model", options.judge] if options.judge else []
    totals: dict[str, list[Result]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        jev = Jev(options.jev, Path(scratch))
        for path in options.tasks:
            for task in read_jsonl(path):
                name, question, cases = task["task"], task["question"], task["cases"][: options.cases]
                if not path.name.startswith("tasks_") and (name in FITTED) != options.fitted:
                    continue
                results = ask(jev, question, cases, flags)
                show(name, results)
                kind = "nouls" if question["type"] == "noul" else "choices and scores"
                totals[kind] += results
                totals[f"{kind}, {path.stem}"] += results
                if name.startswith(PLAIN):
                    totals["plain topics"] += results
                for wording in task.get("reworded", []):
                    totals["before rewording"] += results
                    totals["after rewording"] += ask(jev, {**question, "instructions": wording}, cases, flags)
    print()
    for name, results in sorted(totals.items()):
        show(name, results)


if __name__ == "__main__":
    main()
