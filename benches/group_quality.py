"""How well `jev group` recovers a data set's labels."""

import csv
import json
import subprocess
from pathlib import Path

from common import arguments
from sklearn.metrics import adjusted_mutual_info_score


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("data", type=Path, help="a CSV file with the columns text and label")
    options = parser.parse_args()
    with options.data.open(newline="") as file:
        rows = list(csv.DictReader(file))
    labels = [row["label"] for row in rows]
    count = len(set(labels))

    def jev(*flags: str) -> list[dict[str, str]]:
        command = [options.jev, "group", options.data, "--text", "text", "--each", *flags]
        lines = subprocess.run(command, check=True, capture_output=True).stdout.splitlines()
        return [json.loads(line) for line in lines]

    def report(name: str, groups: list[str]) -> None:
        print(f"{adjusted_mutual_info_score(labels, groups):.3f} in {len(set(groups)):4} groups: {name}")

    print(f"adjusted mutual information with the {count} labels of {len(rows)} texts")
    report("jev group", [record["group"] for record in jev()])
    report(f"jev group --groups {count}", [record["group"] for record in jev("--groups", str(count))])


if __name__ == "__main__":
    main()
