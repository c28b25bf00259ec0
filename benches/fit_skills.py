"""Fits the two classifiers in src/engine/backend/local/, which tell what the embedded judge cannot read.

skills.bin reads a question, and commands.bin a short text. Their cases in benches/questions/ are model-written and
model-labelled. It needs torch, transformers and scikit-learn.
"""

import argparse
from pathlib import Path

import numpy
import torch
from common import read_jsonl
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from tokenizers import Tokenizer
from transformers import AutoModel

ROOT = Path(__file__).parent.parent
# Each classifier's field and classes, in the order that skills.rs expects.
CLASSIFIERS = {
    "skills": ("question", ["plain", "arithmetic", "dates", "absence", "code", "difference"]),
    "commands": ("text", ["plain", "command"]),
}
# Both were chosen by cross-validation on the questions. `LAYERS` in skills.rs must agree.
LAYERS = 6
PENALTY = 0.02


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", type=Path, help="jev's model folder")
    folder = parser.parse_args().models
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    network = AutoModel.from_pretrained(folder, dtype=torch.float32).eval()
    network.encoder.layer = network.encoder.layer[:LAYERS]
    for name, (field, classes) in CLASSIFIERS.items():
        cases = read_jsonl(ROOT / f"benches/questions/{name}_fit.jsonl")
        with torch.no_grad():
            tokens = [torch.tensor([tokenizer.encode(case[field]).ids]) for case in cases]
            states = numpy.stack([network(ids).last_hidden_state[0].mean(0).numpy() for ids in tokens])
        mean, spread = states.mean(0), states.std(0)
        features, labels = (states - mean) / spread, [classes.index(case["label"]) for case in cases]
        model = LogisticRegression(C=PENALTY, max_iter=1000)
        print(f"{name}: {cross_val_score(model, features, labels).mean():.3f} right in cross-validation")
        model.fit(features, labels)
        weights = model.coef_ / spread
        rows = numpy.column_stack([weights, model.intercept_ - weights @ mean])
        if len(classes) == 2:
            # Two classes give one row, which is measured against a row of zeros.
            rows = numpy.vstack([numpy.zeros_like(rows), rows])
        (ROOT / f"src/engine/backend/local/{name}.bin").write_bytes(rows.astype("<f4").tobytes())


if __name__ == "__main__":
    main()
