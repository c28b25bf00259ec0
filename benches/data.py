"""Builds the benchmarks' data from checkouts of the public repositories that hold it.

NLU++ (Casanueva, Vulić, Spithourakis and Budzianowski, 2022) and Banking77 (Casanueva, Temčinas, Gerz, Henderson and
Vulić, 2020) are in PolyAI-LDN/task-specific-datasets, under CC BY 4.0. The emotion task of TweetEval (Barbieri and
others, 2020; from Mohammad and others, 2018) is in cardiffnlp/tweeteval. All the labels are their authors'.
"""

import argparse
import csv
import json
from collections.abc import Iterable
from pathlib import Path

FOLDS = 20


def write_labelled(path: Path, rows: Iterable[Iterable[str]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["text", "label"])
        writer.writerows(rows)


def nlupp(checkout: Path, out: Path) -> None:
    data = checkout / "nlupp" / "data"
    with (out / "banking.jsonl").open("w", encoding="utf-8") as file:
        for fold in range(FOLDS):
            for example in json.loads((data / "banking" / f"fold{fold}.json").read_bytes()):
                line = {"text": example["text"], "intents": example.get("intents", [])}
                file.write(json.dumps(line, ensure_ascii=False) + "\n")
    intents = json.loads((data / "ontology.json").read_bytes())["intents"]
    questions = {name: intent["description"] for name, intent in intents.items() if intent["domain"] != ["hotels"]}
    (out / "intents.json").write_text(json.dumps(questions, indent=1), encoding="utf-8")


def banking77(checkout: Path, out: Path) -> None:
    for part in ("train", "test"):
        with (checkout / "banking_data" / f"{part}.csv").open(encoding="utf-8", newline="") as file:
            rows = list(csv.reader(file))
        write_labelled(out / f"banking77-{part}.csv", rows[1:])


def emotion(checkout: Path, out: Path) -> None:
    def lines(name: str) -> list[str]:
        text = (checkout / "datasets" / "emotion" / name).read_text(encoding="utf-8")
        return [line.strip() for line in text.strip().split("\n")]

    names = dict(line.split() for line in lines("mapping.txt"))
    for part in ("train", "test"):
        labels = [names[number] for number in lines(f"{part}_labels.txt")]
        write_labelled(out / f"emotion-{part}.csv", zip(lines(f"{part}_text.txt"), labels, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--polyai", type=Path, required=True, help="a checkout of PolyAI-LDN/task-specific-datasets")
    parser.add_argument("--tweeteval", type=Path, help="a checkout of cardiffnlp/tweeteval")
    parser.add_argument("--out", type=Path, default=Path("target/data"))
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    nlupp(arguments.polyai, arguments.out)
    banking77(arguments.polyai, arguments.out)
    if arguments.tweeteval:
        emotion(arguments.tweeteval, arguments.out)


if __name__ == "__main__":
    main()
