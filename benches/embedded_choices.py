"""The embedded judge on a choice with many options, from their names alone.

The rules were tuned on Banking77's training file, so give it the test file.
"""

import tempfile
from pathlib import Path

from common import Jev, arguments, draw_each, parse_jsonl, read_rows


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("data", type=Path, help="a CSV of text and label")
    parser.add_argument("--per-class", type=int, default=10)
    options = parser.parse_args()
    rows = draw_each(read_rows(options.data), options.per_class, 0)
    question = {"type": "choice", "instructions": "What is this about?", "options": sorted({name for _, name in rows})}
    with tempfile.TemporaryDirectory() as scratch:
        records = [{"text": text, "label": label} for text, label in rows]
        run = Jev(options.jev, Path(scratch)).over_records("batch", question, records)
    right = sum(answer["choice"] == answer["input"]["label"] for answer in parse_jsonl(run.stdout))
    print(f"{right} of {len(rows)} right, in {run.seconds / len(rows):.2f} s a text")


if __name__ == "__main__":
    main()
