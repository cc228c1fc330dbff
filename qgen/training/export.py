"""Writes a BERT or RoBERTa encoder with a linear head as the int8 model that `Encoder` runs.

The graph is written out in ONNX Runtime's fused operators, which its optimiser does not find in torch's export.
"""

import logging
from pathlib import Path

import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer
from tokenizers import Tokenizer

FUSED = {"BiasGelu", "MultiHeadAttention"}


def export_encoder(
    encoder: torch.nn.Module, head: torch.nn.Linear, tokenizer: Tokenizer, folder: Path, *, blockwise: bool = False
) -> None:
    """Write model.onnx, with 8-bit layers and word embeddings and a float head, and tokenizer.json.

    RoBERTa has a few huge activations, which ruin it under one scale a tensor. `blockwise` gives each block of a
    row its own scale, and is a quarter slower.
    """
    folder.mkdir(parents=True, exist_ok=True)
    target = folder / "model.onnx"
    logging.disable(logging.WARNING)  # the quantisers log every tensor, through the root logger
    model = graph(encoder, head)
    if blockwise:
        quantiser = MatMulNBitsQuantizer(
            model, bits=8, block_size=256, is_symmetric=True, accuracy_level=4, nodes_to_exclude=["head"]
        )
        quantiser.process()
        onnx.save(quantiser.model.model, target)
    else:
        quantize_dynamic(
            model,
            target,
            op_types_to_quantize=["MatMul"],
            nodes_to_exclude=["head"],
            per_channel=True,
            # Without VNNI, x86 sums products in 16 bits, and full-range weights overflow them.
            reduce_range=True,
            weight_type=QuantType.QInt8,
            extra_options={"DefaultTensorType": TensorProto.FLOAT},
        )
    logging.disable(logging.NOTSET)
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)


def graph(encoder: torch.nn.Module, head: torch.nn.Linear) -> onnx.ModelProto:
    nodes: list[onnx.NodeProto] = []
    constants: list[TensorProto] = []

    def node(operator: str, *inputs: str | torch.Tensor, name: str = "", **attributes: float) -> str:
        name = name or f"{operator}_{len(nodes)}"
        names = [value if isinstance(value, str) else f"{name}_{at}" for at, value in enumerate(inputs)]
        for key, value in zip(names, inputs, strict=True):
            if not isinstance(value, str):
                constants.append(numpy_helper.from_array(value.detach().contiguous().numpy(), key))
        domain = "com.microsoft" if operator in FUSED else ""
        nodes.append(helper.make_node(operator, names, [name], name, domain=domain, **attributes))
        return name

    def residual(value: str, skip: str, block: torch.nn.Module) -> str:
        projected, norm = node("Add", node("MatMul", value, block.dense.weight.T), block.dense.bias), block.LayerNorm
        return node("LayerNormalization", node("Add", projected, skip), norm.weight, norm.bias, epsilon=norm.eps)

    tables, norm = encoder.embeddings, encoder.embeddings.LayerNorm
    first = tables.padding_idx + 1 if encoder.config.model_type == "roberta" else 0
    positions = tables.position_embeddings.weight[first:] + tables.token_type_embeddings.weight[0]
    positions_used = node("Slice", positions, torch.tensor([0]), node("Shape", "ids", start=1))
    # ONNX Runtime's own quantised Gather costs as much as a whole thin layer.
    scales = tables.word_embeddings.weight.abs().amax(1, keepdim=True).clamp(min=1e-9) / 127
    words = node("Gather", (tables.word_embeddings.weight / scales).round().to(torch.int8), "ids")
    words = node("Mul", node("Cast", words, to=TensorProto.FLOAT), node("Gather", scales, "ids"))
    state = node("Add", words, positions_used)
    state = node("LayerNormalization", state, norm.weight, norm.bias, epsilon=norm.eps)
    for layer in encoder.encoder.layer:
        parts = [getattr(layer.attention.self, part) for part in ("query", "key", "value")]
        projected = [node("MatMul", state, part.weight.T) for part in parts]
        bias, count = torch.cat([part.bias for part in parts]), encoder.config.num_attention_heads
        attended = node("MultiHeadAttention", *projected, bias, "lengths", num_heads=count)
        state = residual(attended, state, layer.attention.output)
        wide = layer.intermediate.dense
        state = residual(node("BiasGelu", node("MatMul", state, wide.weight.T), wide.bias), state, layer.output)
    node("Add", node("MatMul", state, head.weight.T, name="head"), head.bias, name="scores")
    inputs = [
        helper.make_tensor_value_info("ids", TensorProto.INT64, ["batch", "pieces"]),
        helper.make_tensor_value_info("lengths", TensorProto.INT32, ["batch"]),
    ]
    outputs = [helper.make_tensor_value_info("scores", TensorProto.FLOAT, ["batch", "pieces", head.out_features])]
    operators = [helper.make_opsetid("", 21), helper.make_opsetid("com.microsoft", 1)]
    whole = helper.make_graph(nodes, "encoder", inputs, outputs, constants)
    return helper.make_model(whole, opset_imports=operators, ir_version=10)
