"""Counts the questions that the embedded judge doubts, among model-labelled ones that its classifier was not fitted on."""

import json
import tempfile
from collections import Counter
from pathlib import Path

from common import Jev, arguments, read_jsonl


def main() -> None:
    options = arguments(__doc__).parse_args()
    cases = read_jsonl(Path(__file__).parent / "questions/skills_report.jsonl")
    doubted: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        jev = Jev(options.jev, Path(scratch))
        for start in range(0, len(cases), 40):
            part = cases[start : start + 40]
            questions = {f"q{n}": {"type": "noul", "instructions": case["question"]} for n, case in enumerate(part)}
            file = jev.file("q.json", [json.dumps({"questions": questions, "state": "The order came on Monday."})])
            answers = json.loads(jev("ask", file, "--local", "--json").stdout)["answers"].values()
            doubted.update(case["label"] for case, answer in zip(part, answers, strict=True) if "sure" in answer)
    for label, count in Counter(case["label"] for case in cases).items():
        print(f"{label}: {doubted[label]} of {count} doubted")


if __name__ == "__main__":
    main()
