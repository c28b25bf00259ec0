"""The embedded judge's model under PyTorch and under ONNX Runtime, in single precision.

As a script it scores one pair: embedded_peer.py MODEL_DIR PREMISE STATEMENT
"""

import sys
from pathlib import Path
from typing import Any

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
            for index, (yes, no) in zip(batch, self.logits(inputs).tolist(), strict=True):
                results[index] = yes - no
        return results

    def logits(self, inputs: Any) -> Any:
        with torch.inference_mode():
            return self.model(**inputs).logits


class OnnxPeer(Peer):
    """The same model, exported to a file in `scratch`."""

    def __init__(self, folder: str, scratch: Path) -> None:
        import onnxruntime

        super().__init__(folder)
        names = ["input_ids", "attention_mask"]
        sample = self.tokenizer(["One text.", "Another, longer text."], padding=True, return_tensors="pt")
        path = str(scratch / "model.onnx")
        torch.onnx.export(
            self.model,
            tuple(sample[name] for name in names),
            path,
            input_names=names,
            dynamic_axes={name: {0: "batch", 1: "tokens"} for name in names},
            dynamo=False,
        )
        settings = onnxruntime.SessionOptions()
        settings.intra_op_num_threads = torch.get_num_threads()
        self.session = onnxruntime.InferenceSession(path, settings)
        self.version = onnxruntime.__version__

    def describe(self) -> str:
        return f"ONNX Runtime {self.version}"

    def logits(self, inputs: Any) -> Any:
        feed = {wanted.name: inputs[wanted.name].numpy() for wanted in self.session.get_inputs()}
        return self.session.run(None, feed)[0]


if __name__ == "__main__":
    print(Peer(sys.argv[1]).log_odds([(sys.argv[2], sys.argv[3])])[0])
