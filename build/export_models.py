"""Write resources/models.json and the weightless ONNX graphs in resources/graphs.

Needs the `export` dependency group. Run: python build/export_models.py [NAME...]

Each graph is exported and fused once, here. Every weight is then replaced by a recipe that names the hub's
tensors it is made of, so that users can build the model without torch and no weight goes into git.
"""

import gzip
import hashlib
import json
import os
import sys
import tempfile
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnx
import torch
import transformers
from huggingface_hub import snapshot_download
from onnxruntime.transformers.optimizer import optimize_model
from optimum.exporters.onnx import onnx_export_from_model
from safetensors.numpy import load_file

RESOURCES = Path(__file__).resolve().parents[1] / "resources"
MANIFEST = RESOURCES / "models.json"
OPSET = 17
SMALLEST_WEIGHT = 64  # smaller constants are shapes and scalars, and stay in the graph
ENCODERS = {
    "embedder": (transformers.AutoModel, "feature-extraction"),
    "reranker": (transformers.AutoModelForSequenceClassification, "text-classification"),
    "reader": (transformers.AutoModelForQuestionAnswering, "question-answering"),
    "entailment": (transformers.AutoModelForSequenceClassification, "text-classification"),
}


def export_encoder(name: str, source: Path, scratch: Path) -> dict[str, onnx.ModelProto]:
    loader, task = ENCODERS[name]
    model = loader.from_pretrained(source, attn_implementation="eager").eval()
    onnx_export_from_model(model, scratch, opset=OPSET, task=task, do_validation=False)
    config = model.config
    if config.model_type == "deberta-v2":  # onnxruntime has no fused form of its attention
        return {"model": onnx.load(scratch / "model.onnx")}
    fused = optimize_model(
        str(scratch / "model.onnx"), "bert", config.num_attention_heads, config.hidden_size, opt_level=0
    )
    fused.topological_sort()
    fused.model.opset_import.append(onnx.helper.make_opsetid("com.microsoft", 1))
    print(name, {op: count for op, count in fused.get_fused_operator_statistics().items() if count})
    return {"model": fused.model}


def split_heads(states: torch.Tensor, attention: torch.nn.Module) -> torch.Tensor:
    return states.unflatten(-1, (attention.n_heads, -1)).transpose(1, 2)


def attend(attention, states, keys, values, bias=None):
    scores = split_heads(attention.q(states), attention) @ keys
    weights = (scores if bias is None else scores + bias).softmax(-1)
    return attention.o((weights @ values).transpose(1, 2).flatten(2))


def project(attention, states):
    return split_heads(attention.k(states), attention).transpose(2, 3), split_heads(attention.v(states), attention)


def attend_to_self(layer, states, bias):
    normal = layer.layer_norm(states)
    return states + attend(layer.SelfAttention, normal, *project(layer.SelfAttention, normal), bias)


class JudgeEncoder(torch.nn.Module):
    """T5's encoder, with the decoder's keys and values, which optimum's own split would store and compute twice."""

    def __init__(self, t5):
        super().__init__()
        self.t5 = t5

    def forward(self, states):
        encoder, length = self.t5.encoder, states.shape[1]
        bias = encoder.block[0].layer[0].SelfAttention.compute_bias(length, length)
        for block in encoder.block:
            states = block.layer[1](attend_to_self(block.layer[0], states, bias))
        states = encoder.final_layer_norm(states)
        memory = [project(block.layer[1].EncDecAttention, states) for block in self.t5.decoder.block]
        return tuple(tensor for pair in memory for tensor in pair)


class JudgeDecoder(torch.nn.Module):
    """Log-probabilities of the next token after each prefix of `written`."""

    def __init__(self, t5):
        super().__init__()
        self.t5 = t5

    def forward(self, written, *memory):
        decoder, length = self.t5.decoder, written.shape[1]
        positions = torch.arange(length)
        bias = decoder.block[0].layer[0].SelfAttention.compute_bias(length, length)
        bias = bias - 1e9 * (positions[None, :] > positions[:, None]).float()
        states = written
        for block, keys, values in zip(decoder.block, memory[::2], memory[1::2], strict=True):
            states = attend_to_self(block.layer[0], states, bias)
            cross = block.layer[1]
            states = block.layer[2](states + attend(cross.EncDecAttention, cross.layer_norm(states), keys, values))
        return self.t5.lm_head(decoder.final_layer_norm(states)).log_softmax(-1)


def export_judge(source: Path, scratch: Path) -> dict[str, onnx.ModelProto]:
    t5 = transformers.T5ForConditionalGeneration.from_pretrained(source).eval()
    for module in t5.modules():
        if hasattr(module, "act"):
            module.act = torch.nn.GELU("tanh")  # the same function, as one operator
    ids = torch.arange(5, 25)[None]
    memory = {f"{kind}{layer}": {axis: "source"} for layer in range(12) for kind, axis in (("keys", 3), ("values", 2))}
    with torch.no_grad():
        states = t5.shared(ids)
        tensors = JudgeEncoder(t5)(states)
    parts = {
        "tokens": (t5.shared, (ids,), {"ids": {1: "length"}}, ["embedded"]),
        "encoder": (JudgeEncoder(t5), (states,), {"states": {1: "source"}}, list(memory)),
        "decoder": (JudgeDecoder(t5), (states[:, :3], *tensors), {"written": {1: "length"}} | memory, ["next"]),
    }
    graphs = {}
    for part, (module, example, inputs, outputs) in parts.items():
        path = scratch / f"{part}.onnx"
        torch.onnx.export(
            module.eval(),
            example,
            path,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=inputs | {name: memory.get(name, {1: "length"}) for name in outputs},
            opset_version=20,
            dynamo=False,
        )
        graphs[part] = onnx.load(path)
        for node in graphs[part].graph.node:
            # T5 has a few huge activations there; one scale for a whole tensor would round the rest to zero.
            if node.op_type == "MatMul" and (part == "decoder" or "/wo" in node.name):
                node.name += ":blockwise"
    return graphs


def fingerprint(array: np.ndarray) -> tuple:
    return array.shape, hashlib.sha256(array[:64].tobytes()).digest()


def strip_weights(graph: onnx.ModelProto, weights: dict[str, np.ndarray]) -> None:
    """Swap each weight for its recipe: [name, transposed] pairs, to be joined along the last axis."""
    known = {fingerprint(array.T): [name, True] for name, array in weights.items()}
    known |= {fingerprint(array): [name, False] for name, array in weights.items()}
    for tensor in graph.graph.initializer:
        array = onnx.numpy_helper.to_array(tensor)
        if array.dtype != np.float32 or array.size < SMALLEST_WEIGHT:
            continue
        pieces = [array] if fingerprint(array) in known else np.split(array, 3, axis=-1)  # fused query, key, value
        tensor.doc_string = json.dumps([known[fingerprint(piece)] for piece in pieces])
        tensor.ClearField("raw_data")
        tensor.ClearField("float_data")
    for node in graph.graph.node:
        node.ClearField("doc_string")  # holds paths of the exporting machine


def describe(path: Path) -> dict:
    with path.open("rb") as file:
        return {"sha256": hashlib.file_digest(file, "sha256").hexdigest(), "size": path.stat().st_size}


def main() -> None:
    manifest = json.loads(MANIFEST.read_text())
    for name in sys.argv[1:] or [*ENCODERS, "judge"]:
        entry = manifest[name]
        patterns = ["model.safetensors", "*.json", "*.txt", "*.model"]
        source = Path(snapshot_download(entry["source"], revision=entry["revision"], allow_patterns=patterns))
        with tempfile.TemporaryDirectory() as folder:
            graphs = (
                export_judge(source, Path(folder)) if name == "judge" else export_encoder(name, source, Path(folder))
            )
        weights = load_file(source / "model.safetensors")
        for part, graph in graphs.items():
            strip_weights(graph, weights)
            target = RESOURCES / "graphs" / f"{name}.{part}.onnx.gz"
            target.write_bytes(gzip.compress(graph.SerializeToString(), mtime=0))
        entry["files"] = {file: describe(source / file) for file in ("model.safetensors", "tokenizer.json")}
        MANIFEST.write_text(json.dumps(manifest, indent=2) + "\n")


if __name__ == "__main__":
    main()
