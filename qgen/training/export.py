"""Writes a BERT or RoBERTa encoder with a linear head as the int8 model that `Encoder` runs.

The graph is written out in ONNX Runtime's fused operators, which its optimiser does not find in torch's export.
"""

import logging
from collections.abc import Sequence
from pathlib import Path

import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer
from tokenizers import Tokenizer

FUSED = {"BiasGelu", "MultiHeadAttention"}
LARGE_TABLE = 20_000_000  # numbers; word embeddings of more take 4 bits each, and others 8
SMOOTHING = 0.5
Ranges = dict[torch.nn.Module, torch.Tensor]


def export_encoder(
    encoder: torch.nn.Module, head: torch.nn.Linear, tokenizer: Tokenizer, folder: Path, samples: Sequence[str] = ()
) -> None:
    """Write model.onnx, with 8-bit layers and a float head, and tokenizer.json. `samples` are typical texts."""
    folder.mkdir(parents=True, exist_ok=True)
    target = folder / "model.onnx"
    logging.disable(logging.WARNING)  # the quantisers log every tensor, through the root logger
    quantize_dynamic(
        graph(encoder, head, input_ranges(encoder, tokenizer, samples)),
        target,
        op_types_to_quantize=["MatMul"],
        nodes_to_exclude=["head"],
        per_channel=True,
        # Without VNNI, x86 sums products in 16 bits, and full-range weights overflow them.
        reduce_range=True,
        weight_type=QuantType.QInt8,
        extra_options={"DefaultTensorType": TensorProto.FLOAT},
    )
    if encoder.embeddings.word_embeddings.weight.numel() > LARGE_TABLE:
        quantiser = MatMulNBitsQuantizer(
            onnx.load(target), block_size=64, op_types_to_quantize=("Gather",), quant_axes=(("Gather", 1),)
        )
        quantiser.process()
        onnx.save(quantiser.model.model, target)
    logging.disable(logging.NOTSET)
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)


@torch.no_grad()
def input_ranges(encoder: torch.nn.Module, tokenizer: Tokenizer, samples: Sequence[str]) -> Ranges:
    """The greatest size that each input of each linear layer reaches on `samples`."""
    ranges: Ranges = {}

    def note(layer: torch.nn.Module, inputs: tuple[torch.Tensor]) -> None:
        ranges[layer] = inputs[0][0].abs().amax(0).maximum(ranges.get(layer, torch.tensor(1e-2)))

    hooks = [part.register_forward_pre_hook(note) for part in encoder.modules() if isinstance(part, torch.nn.Linear)]
    for encoding in tokenizer.encode_batch(list(samples)):
        encoder(torch.tensor([encoding.ids]))
    for hook in hooks:
        hook.remove()
    return ranges


def graph(encoder: torch.nn.Module, head: torch.nn.Linear, ranges: Ranges) -> onnx.ModelProto:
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

    def products(value: str, *layers: torch.nn.Linear) -> list[str]:
        """A few huge inputs would leave the rest no bits, so the weights take part of their size (Xiao et al. 2023)."""
        if layers[0] not in ranges:
            return [node("MatMul", value, layer.weight.T) for layer in layers]
        sizes = ranges[layers[0]] ** SMOOTHING
        even = node("Mul", value, 1 / sizes)
        return [node("MatMul", even, (layer.weight * sizes).T) for layer in layers]

    def residual(value: str, skip: str, block: torch.nn.Module) -> str:
        projected, norm = node("Add", *products(value, block.dense), block.dense.bias), block.LayerNorm
        return node("LayerNormalization", node("Add", projected, skip), norm.weight, norm.bias, epsilon=norm.eps)

    tables, norm = encoder.embeddings, encoder.embeddings.LayerNorm
    first = tables.padding_idx + 1 if encoder.config.model_type == "roberta" else 0
    positions = tables.position_embeddings.weight[first:] + tables.token_type_embeddings.weight[0]
    positions_used = node("Slice", positions, torch.tensor([0]), node("Shape", "ids", start=1))
    if (table := tables.word_embeddings.weight).numel() > LARGE_TABLE:
        words = node("Gather", table, "ids")
    else:
        # ONNX Runtime's 4-bit Gather costs as much as a whole thin layer.
        scales = table.abs().amax(1, keepdim=True).clamp(min=1e-9) / 127
        words = node("Cast", node("Gather", (table / scales).round().to(torch.int8), "ids"), to=TensorProto.FLOAT)
        words = node("Mul", words, node("Gather", scales, "ids"))
    state = node("Add", words, positions_used)
    state = node("LayerNormalization", state, norm.weight, norm.bias, epsilon=norm.eps)
    for layer in encoder.encoder.layer:
        parts = [getattr(layer.attention.self, part) for part in ("query", "key", "value")]
        bias, count = torch.cat([part.bias for part in parts]), encoder.config.num_attention_heads
        attended = node("MultiHeadAttention", *products(state, *parts), bias, "lengths", num_heads=count)
        state = residual(attended, state, layer.attention.output)
        wide = layer.intermediate.dense
        state = residual(node("BiasGelu", *products(state, wide), wide.bias), state, layer.output)
    node("Add", node("MatMul", state, head.weight.T, name="head"), head.bias, name="scores")
    inputs = [
        helper.make_tensor_value_info("ids", TensorProto.INT64, ["batch", "pieces"]),
        helper.make_tensor_value_info("lengths", TensorProto.INT32, ["batch"]),
    ]
    outputs = [helper.make_tensor_value_info("scores", TensorProto.FLOAT, ["batch", "pieces", head.out_features])]
    operators = [helper.make_opsetid("", 21), helper.make_opsetid("com.microsoft", 1)]
    whole = helper.make_graph(nodes, "encoder", inputs, outputs, constants)
    return helper.make_model(whole, opset_imports=operators, ir_version=10)
