"""Fits src/engine/backend/local/skills.bin, which tells the questions that the embedded judge cannot read.

The questions in benches/questions/skills_fit.jsonl are model-written and model-labelled. It needs torch, transformers and
scikit-learn.
"""

import argparse
import json
from pathlib import Path

import numpy
import torch
from sklearn.linear_model import LogisticRegression
from tokenizers import Tokenizer
from transformers import AutoModel

ROOT = Path(__file__).parent.parent
CLASSES = ["plain", "arithmetic", "dates", "absence"]
# Both were chosen by cross-validation on the same questions. `LAYERS` in skills.rs must agree.
LAYERS = 6
PENALTY = 0.02


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", type=Path, help="jev's model folder")
    folder = parser.parse_args().models
    cases = [json.loads(line) for line in (ROOT / "benches/questions/skills_fit.jsonl").read_text().splitlines()]
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    network = AutoModel.from_pretrained(folder, dtype=torch.float32).eval()
    network.encoder.layer = network.encoder.layer[:LAYERS]
    with torch.no_grad():
        tokens = [torch.tensor([tokenizer.encode(case["question"]).ids]) for case in cases]
        states = numpy.stack([network(ids).last_hidden_state[0].mean(0).numpy() for ids in tokens])
    mean, spread = states.mean(0), states.std(0)
    labels = [CLASSES.index(case["label"]) for case in cases]
    model = LogisticRegression(C=PENALTY, max_iter=1000).fit((states - mean) / spread, labels)
    weights = model.coef_ / spread
    rows = numpy.column_stack([weights, model.intercept_ - weights @ mean])
    (ROOT / "src/engine/backend/local/skills.bin").write_bytes(rows.astype("<f4").tobytes())


if __name__ == "__main__":
    main()
