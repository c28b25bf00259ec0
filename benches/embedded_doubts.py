"""Counts what the embedded judge doubts, among model-labelled questions and texts that its classifiers were not fitted on."""

import json
import re
import tempfile
from collections import Counter
from pathlib import Path

from common import Jev, arguments, parse_jsonl, read_jsonl

CASES = Path(__file__).parent / "questions"


def is_question_doubted(jev: Jev, question: str) -> bool:
    fields = dict.fromkeys(re.findall(r"`([\w.]+)`", question), "The order came on Monday.")
    pinned = {"type": "noul", "instructions": question, "state": fields or "The order came on Monday."}
    return "sure" in jev("ask", jev.file("q.json", [json.dumps(pinned)]), "--local", "--json").json()


def report(kind: str, labels: list[str], doubted: list[bool]) -> None:
    counts = Counter(label for label, is_doubted in zip(labels, doubted, strict=True) if is_doubted)
    for label, total in Counter(labels).items():
        print(f"{kind}, {label}: {counts[label]} of {total} doubted")


def main() -> None:
    options = arguments(__doc__).parse_args()
    questions, texts = read_jsonl(CASES / "skills_report.jsonl"), read_jsonl(CASES / "commands_report.jsonl")
    with tempfile.TemporaryDirectory() as scratch:
        jev = Jev(options.jev, Path(scratch))
        doubted = [is_question_doubted(jev, case["question"]) for case in questions]
        report("questions", [case["label"] for case in questions], doubted)
        rows = jev.over_records("batch", {"type": "noul", "instructions": "Is this safe?"}, texts)
        report("texts", [case["label"] for case in texts], ["sure" in row for row in parse_jsonl(rows.stdout)])


if __name__ == "__main__":
    main()
