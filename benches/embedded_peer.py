"""The embedded judge's model under PyTorch and transformers, in single precision.

As a script it scores one pair: embedded_peer.py MODEL_DIR PREMISE STATEMENT
"""

import sys

import torch
import transformers

Pair = tuple[str, str]


class Peer:
    def __init__(self, folder: str) -> None:
        transformers.logging.disable_progress_bar()
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        self.model = transformers.AutoModelForSequenceClassification.from_pretrained(folder, dtype=torch.float32).eval()

    def describe(self) -> str:
        return (
            f"PyTorch {torch.__version__}, transformers {transformers.__version__}, {torch.get_num_threads()} threads"
        )

    def tokens(self, pair: Pair) -> int:
        return len(self.tokenizer(*pair).input_ids)

    def log_odds(self, pairs: list[Pair], batch_size: int = 1) -> list[float]:
        """Batches hold pairs of like length, which spares PyTorch most padding."""
        order = sorted(range(len(pairs)), key=lambda index: self.tokens(pairs[index]))
        results = [0.0] * len(pairs)
        for start in range(0, len(pairs), batch_size):
            batch = order[start : start + batch_size]
            inputs = self.tokenizer(
                [pairs[index][0] for index in batch],
                [pairs[index][1] for index in batch],
                padding=True,
                return_tensors="pt",
            )
            with torch.inference_mode():
                logits = self.model(**inputs).logits
            for index, (yes, no) in zip(batch, logits.tolist(), strict=True):
                results[index] = yes - no
        return results


if __name__ == "__main__":
    print(Peer(sys.argv[1]).log_odds([(sys.argv[2], sys.argv[3])])[0])
