"""Turns downloaded files into a runnable model, without torch."""

import gzip
import json
import logging
import shutil
from pathlib import Path

import numpy as np
import onnx
from onnxruntime.quantization import quantize_dynamic
from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer
from rattler.package_streaming import extract
from safetensors import safe_open

from hillock_desktop.models.manifest import Model

logging.getLogger().setLevel(logging.WARNING)  # importing the blockwise quantizer turns on every library's chatter


def assemble(model: Model, downloads: Path, target: Path) -> None:
    if not model.graphs:
        unpacked = downloads / "unpacked"
        extract(downloads / model.files[0].name, unpacked)
        shutil.copytree(next(unpacked.rglob("config.cfg")).parent, target)
        return
    target.mkdir()
    shutil.copyfile(downloads / "tokenizer.json", target / "tokenizer.json")
    for name, graph in model.graphs.items():
        _quantize(with_weights(graph, downloads / "model.safetensors"), target / name)


def with_weights(graph: Path, weights: Path) -> onnx.ModelProto:
    """Fill each empty tensor from the recipe that build/export_models.py left in its doc string."""
    model = onnx.load_from_string(gzip.decompress(graph.read_bytes()))
    with safe_open(weights, framework="numpy") as source:
        for tensor in model.graph.initializer:
            if tensor.doc_string:
                recipe = json.loads(tensor.doc_string)
                pieces = [source.get_tensor(name).T if turn else source.get_tensor(name) for name, turn in recipe]
                tensor.raw_data = np.concatenate(pieces, axis=-1).astype("<f4").tobytes()
    return model


def _share_matrices(graph: onnx.GraphProto) -> None:
    """A matrix that is used twice is reached through an Identity node, behind which it would stay in float32."""
    matrices = {tensor.name for tensor in graph.initializer if len(tensor.dims) == 2}
    aliases = [node for node in graph.node if node.op_type == "Identity" and node.input[0] in matrices]
    originals = {node.output[0]: node.input[0] for node in aliases}
    for node in aliases:
        graph.node.remove(node)
    for node in graph.node:
        node.input[:] = [originals.get(name, name) for name in node.input]


def _quantize(model: onnx.ModelProto, target: Path) -> None:
    _share_matrices(model.graph)
    logging.disable(logging.WARNING)  # the quantizer advises, on the root logger, a step that the export has done
    try:
        plain = [node.name for node in model.graph.node if not node.name.endswith(":blockwise")]
        if len(plain) < len(model.graph.node):
            blockwise = MatMulNBitsQuantizer(
                model, bits=8, block_size=64, is_symmetric=True, accuracy_level=4, nodes_to_exclude=plain
            )
            blockwise.process()
            model = blockwise.model.model
        quantize_dynamic(
            model,
            target,
            op_types_to_quantize=["MatMul", "Attention", "Gather", "EmbedLayerNormalization"],
            per_channel=True,
            reduce_range=True,  # full 8-bit weights overflow on processors without VNNI
            extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
        )
    finally:
        logging.disable(logging.NOTSET)
