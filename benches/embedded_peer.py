"""Flan-T5 under CTranslate2 and ONNX Runtime. Each takes prompts as token ids, and runs one step of the decoder."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import ctranslate2
import numpy
import onnxruntime
import torch
import transformers
from onnxruntime.quantization import quantize_dynamic

Peer = Callable[[list[list[int]], int], object]


def ctranslate(folder: Path, scratch: Path, threads: int) -> dict[str, Peer]:
    converted = str(scratch / "ctranslate2")
    ctranslate2.converters.TransformersConverter(str(folder)).convert(converted)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)

    def peer(kind: str) -> Peer:
        model = ctranslate2.Translator(converted, compute_type=kind, intra_threads=1, inter_threads=threads)
        return lambda prompts, size: model.translate_batch(
            [tokenizer.convert_ids_to_tokens(ids) for ids in prompts],
            max_batch_size=size,
            beam_size=1,
            max_decoding_length=1,
        )

    return {f"CTranslate2 {ctranslate2.__version__}, {kind}": peer(kind) for kind in ("float32", "int8")}


def export(folder: Path, path: Path) -> None:
    model = transformers.T5ForConditionalGeneration.from_pretrained(folder).eval()

    def first_step(ids: Any, mask: Any) -> Any:
        return model(input_ids=ids, attention_mask=mask, decoder_input_ids=ids[:, :1] * 0, use_cache=False).logits

    wrapper = torch.nn.Module()
    wrapper.model, wrapper.forward = model, first_step
    sample = (torch.ones(2, 9, dtype=torch.long), torch.tensor([[1] * 9, [1] * 5 + [0] * 4]))
    axes = {name: {0: "batch", 1: "tokens"} for name in ("ids", "mask")}
    torch.onnx.export(wrapper.eval(), sample, str(path), input_names=list(axes), dynamic_axes=axes, dynamo=False)


def onnx(folder: Path, scratch: Path, threads: int) -> dict[str, Peer]:
    paths = {kind: scratch / f"{kind}.onnx" for kind in ("float32", "int8")}
    export(folder, paths["float32"])
    quantize_dynamic(paths["float32"], paths["int8"])

    def peer(path: Path) -> Peer:
        settings = onnxruntime.SessionOptions()
        settings.intra_op_num_threads = threads
        session = onnxruntime.InferenceSession(path, settings)

        def run(prompts: list[list[int]], size: int) -> None:
            # Prompts of like length share a batch, which spares most padding.
            prompts = sorted(prompts, key=len)
            for start in range(0, len(prompts), size):
                batch = prompts[start : start + size]
                ids = numpy.array([own + [0] * (len(batch[-1]) - len(own)) for own in batch])
                session.run(None, {"ids": ids, "mask": (ids > 0).astype(numpy.int64)})

        return run

    return {f"ONNX Runtime {onnxruntime.__version__}, {kind}": peer(path) for kind, path in paths.items()}
