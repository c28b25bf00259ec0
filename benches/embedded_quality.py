"""The embedded judge's accuracy, through `jev calibrate`.

The recipes were tuned on the even lines of NLU++ banking (Casanueva et al. 2022,
CC BY 4.0), counting from zero, so this reports on the odd ones. The questions in
questions/ were written by a model, and other_domains.jsonl is model-labelled.
"""

import json
import random
import tempfile
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from embedded_common import Jev, arguments, parse_jsonl, read_jsonl

QUESTIONS = Path(__file__).with_name("questions")
PER_CLASS = 20
# A question, a fact that makes its answer yes, and the intent that padding must lack.
FACTS = [
    ("Was a wallet lost?", "I left my wallet in a taxi and it is gone.", "lost_stolen"),
    ("Does the customer want an overdraft?", "Give me an overdraft.", "overdraft"),
    ("Does this mention a wedding?", "My sister gets married in June.", ""),
    ("Is anyone injured?", "My colleague fell and broke her arm.", ""),
    ("Is the customer threatening legal action?", "I am going to sue you.", ""),
    ("Has the office flooded?", "A pipe burst and the office is under water.", ""),
]

Example = tuple[str, bool | str | int]


@dataclass
class Tally:
    count: int = 0
    right: float = 0
    aucs: list[float] = field(default_factory=list)
    nouls: list[tuple[float, bool]] = field(default_factory=list)

    def pooled_auc(self) -> float:
        yes = [value for value, label in self.nouls if label]
        no = [value for value, label in self.nouls if not label]
        wins = sum((one > other) + (one == other) / 2 for one in yes for other in no)
        return wins / len(yes) / len(no)

    def __str__(self) -> str:
        text = f"{self.count:5} items  accuracy {self.right / self.count:.3f}"
        if not self.nouls:
            return text
        mean = sum(self.aucs) / len(self.aucs)
        return f"{text}  AUC {self.pooled_auc():.3f} pooled, {mean:.3f} by question"


class Survey:
    def __init__(self, jev: Jev) -> None:
        self.jev = jev
        self.tallies: dict[str, Tally] = defaultdict(Tally)

    def measure(self, groups: list[str], question: dict[str, Any], examples: list[Example]) -> None:
        records = [{"text": text, "label": label} for text, label in examples]
        output = self.jev.over_records("calibrate", question, records, "--label", "label", "--cache", "--json")
        (report,) = json.loads(output.stdout)["questions"].values()
        nouls = []
        if question["type"] == "noul":
            answers = self.jev.over_records("batch", question, records, "--cache")
            nouls = [(answer["noul"], answer["input"]["label"]) for answer in parse_jsonl(answers.stdout)]
        for tally in (self.tallies[group] for group in groups):
            tally.count += report["labelled"]
            tally.right += report["labelled"] * report["accuracy"]
            tally.aucs.append(report["auc"])
            tally.nouls += nouls


def sample(rows: list[Any], among: set[str], having: set[str], seed: str) -> list[str]:
    """Texts that have, of the intents `among`, exactly those in `having`."""
    texts = [r["text"] for r in rows if among & set(r.get("intents", [])) == having]
    random.Random(seed).shuffle(texts)
    return texts[:PER_CLASS]


def balanced(rows: list[Any], intent: str) -> list[Example]:
    yes = sample(rows, {intent}, {intent}, intent)
    no = sample(rows, {intent}, set(), intent)[: len(yes)]
    return [(text, text in yes) for text in yes + no]


def by_topic(rows: list[Any], intents: dict[str, str]) -> list[Example]:
    classes = {option: {intent} for option, intent in intents.items()}
    return [
        (text, option)
        for option, having in {**classes, "other": set()}.items()
        for text in sample(rows, set(intents.values()), having, option)
    ]


def long_states(jev: Jev, rows: list[Any], words: int) -> None:
    found = imagined = 0
    for question, fact, intent in FACTS:
        texts = (r["text"] for r in rows if intent not in r.get("intents", []))
        padding = " ".join(f"{text.rstrip('.?!')}." for text in texts).split()[:words]
        answers = [
            float(jev("noul", question, "--state", state, "--format", "value").stdout)
            for state in (" ".join([*padding, fact]), " ".join(padding))
        ]
        found += answers[0] >= 0.5
        imagined += answers[1] >= 0.5
    print(f"after {words} words: {found} of {len(FACTS)} facts found, {imagined} of {len(FACTS)} reported when absent")


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--intents", type=Path, required=True, help="NLU++'s question for each intent, as JSON")
    options = parser.parse_args()
    rows = read_jsonl(options.data)[1::2]
    with tempfile.TemporaryDirectory() as scratch:
        survey = Survey(Jev(options.jev, options.model, Path(scratch)))
        for case in read_jsonl(QUESTIONS / "banking_nouls.jsonl"):
            groups = ["noul, all forms", f"noul, {case['form']}"]
            survey.measure(groups, case["question"], balanced(rows, case["intent"]))
        for intent, instructions in json.loads(options.intents.read_bytes()).items():
            question = {"type": "noul", "instructions": instructions}
            survey.measure(["noul, NLU++'s own"], question, balanced(rows, intent))
        for case in read_jsonl(QUESTIONS / "banking_choices.jsonl"):
            groups = ["choice, all", f"choice, {case['name']}"]
            survey.measure(groups, case["question"], by_topic(rows, case["intents"]))
        for case in read_jsonl(QUESTIONS / "other_domains.jsonl"):
            groups = [f"other domains, {case['question']['type']}"]
            survey.measure(groups, case["question"], case["examples"])
        for group, tally in survey.tallies.items():
            print(f"{group:24}{tally}")
        for words in (100, 300, 5000):
            long_states(survey.jev, rows, words)


if __name__ == "__main__":
    main()
