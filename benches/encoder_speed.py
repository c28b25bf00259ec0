"""Each sentence encoder's speed on survey answers, beside ONNX Runtime in the same run.

Needs torch, transformers, onnx and onnxruntime. jev is timed as a whole `jev label` process, which also loads the model,
learns from a few rows and writes a file. ONNX Runtime is timed on embedding alone, already loaded, with fused attention and
with texts sorted by length. It gets the best of floats and 8 bits, of three batch sizes, and of two ways to use the cores.
"""

import itertools
import json
import os
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import onnx
import onnxruntime
import torch
import transformers
from common import Jev, arguments, race, read_jsonl, timed
from onnxruntime.quantization import quantize_dynamic
from onnxruntime.transformers.optimizer import optimize_model

ENCODERS = {
    "english": "all-MiniLM-L6-v2",
    "english-large": "all-mpnet-base-v2",
    "multilingual": "paraphrase-multilingual-MiniLM-L12-v2",
}
CORES = os.cpu_count() or 1
LABELLED_ROWS = 20


def export(name: str, scratch: Path) -> list[Path]:
    """The model in floats, and with 8-bit weights."""
    model = transformers.AutoModel.from_pretrained(name, attn_implementation="eager").eval()

    def mean_vectors(ids: Any, mask: Any) -> Any:
        hidden = model(input_ids=ids, attention_mask=mask).last_hidden_state
        return (hidden * mask[:, :, None]).sum(1) / mask.sum(1, keepdim=True)

    wrapper = torch.nn.Module()
    wrapper.model, wrapper.forward = model, mean_vectors
    sample = (torch.ones(2, 9, dtype=torch.long), torch.tensor([[1] * 9, [1] * 5 + [0] * 4]))
    axes = {name: {0: "batch", 1: "tokens"} for name in ("ids", "mask")}
    floats, bytes_ = scratch / "float32.onnx", scratch / "int8.onnx"
    torch.onnx.export(wrapper.eval(), sample, str(floats), input_names=list(axes), dynamic_axes=axes, dynamo=False)
    optimize_model(str(floats), "bert", opt_level=0).save_model_to_file(str(floats))
    quantize_dynamic(floats, bytes_, extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT})
    return [floats, bytes_]


def embed(tokenizer: Any, session: Any, workers: int, size: int, texts: list[str]) -> None:
    ids = sorted(tokenizer(texts, truncation=True).input_ids, key=len)

    def batch(start: int) -> None:
        padded = tokenizer.pad({"input_ids": ids[start : start + size]}, return_tensors="np")
        session.run(None, {"ids": padded["input_ids"], "mask": padded["attention_mask"]})

    with ThreadPoolExecutor(workers) as pool:
        list(pool.map(batch, range(0, len(ids), size)))


def fastest_peer(name: str, texts: list[str], scratch: Path) -> tuple[str, Callable[[], object]]:
    tokenizer, peers = transformers.AutoTokenizer.from_pretrained(name), {}
    for path, workers in itertools.product(export(name, scratch), {1, CORES}):
        settings = onnxruntime.SessionOptions()
        settings.intra_op_num_threads = CORES // workers
        session = onnxruntime.InferenceSession(path, settings)
        for size in (8, 16, 32):
            peers[f"{path.stem}, {workers} batches of {size} at once"] = partial(
                embed, tokenizer, session, workers, size
            )
    # Every fifth text would spread the lengths, and so the padding, more than all of them do.
    sample = sorted(texts, key=len)[len(texts) // 2 :][:256]
    best = min(peers, key=lambda setting: timed(partial(peers[setting], sample)))
    return f"ONNX Runtime {onnxruntime.__version__}, {best}", partial(peers[best], texts)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("survey", type=Path, help="JSON lines with a field `text`")
    parser.add_argument("--encoders", nargs="+", choices=ENCODERS, default=list(ENCODERS))
    options = parser.parse_args()
    texts = sorted({row["text"] for row in read_jsonl(options.survey)})
    rows = [{"text": text, "label": "ab"[n % 2] if n < LABELLED_ROWS else ""} for n, text in enumerate(texts)]
    for encoder in options.encoders:
        with tempfile.TemporaryDirectory() as scratch:
            jev = Jev(options.jev, Path(scratch))
            sheet = jev.file("in.jsonl", map(json.dumps, rows))
            own = partial(jev, "label", sheet, "--text", "text", "--label", "label", "--encoder", encoder, "--no-cache")
            name, peer = fastest_peer(f"sentence-transformers/{ENCODERS[encoder]}", texts, jev.home)
            race(f"{encoder}, {len(texts)} texts", {"jev": own, name: peer})


if __name__ == "__main__":
    main()
