"""Precision at 10 of `jev rank --local` beside `--lexical`, on NLU++ banking. The queries were written by a model."""

import json
import statistics
import subprocess
from pathlib import Path

from common import arguments

# Each query with the intent that makes a text relevant.
QUERIES = {
    "my card was stolen or has gone missing": "lost_stolen",
    "I want my money back": "refund",
    "let me talk to a real person": "handoff",
    "what will you charge me for this?": "fees_interests",
    "taking cash out of a machine": "withdrawal",
    "borrowing to buy a house": "mortgage",
    "using my account abroad": "international",
    "something is broken or not showing up": "wrong_notworking_notshowing",
    "how much money do I have?": "balance",
    "booking a meeting at the branch": "appointment",
    "closing or stopping something": "cancel_close_leave_freeze",
    "saying goodbye": "end_call",
}


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("data", type=Path, help='one {"text", "intents"} a line')
    options = parser.parse_args()

    def precision(query: str, intent: str, flag: str) -> float:
        command = [options.jev, "rank", query, options.data, "--field", "text", "--json", flag]
        results = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["results"]
        return sum(intent in result["input"]["intents"] for result in results) / 10

    rows = [[precision(*case, flag) for flag in ("--lexical", "--local")] for case in QUERIES.items()]
    for query, (lexical, local) in zip(QUERIES, rows, strict=True):
        print(f"{lexical:.1f} {local:.1f} {query}")
    print("mean: lexical {:.2f}, local {:.2f}".format(*map(statistics.mean, zip(*rows, strict=True))))


if __name__ == "__main__":
    main()
