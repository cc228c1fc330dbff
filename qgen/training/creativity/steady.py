"""Fixes an int8 model's activation scales, which otherwise follow each batch and so shift every score in it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper

from qgen.creativity.batching import equal_lengths


def fix_scales(path: Path, rows: Sequence[Sequence[int]]) -> None:
    """Give each quantiser the range that it typically takes on a batch of `rows`, the piece ids of sample texts."""
    model = onnx.load(path)
    quantisers = [node for node in model.graph.node if node.op_type == "DynamicQuantizeLinear"]
    for node, (low, high) in zip(quantisers, ranges(model, [node.input[0] for node in quantisers], rows), strict=True):
        quantised, scale_name, zero_name = node.output
        scale = np.float32((high - low) / 255)
        for name, value in ((scale_name, scale), (zero_name, np.uint8(round(-low / scale)))):
            tensor = numpy_helper.from_array(np.array(value), name)
            model.graph.initializer.append(tensor)
            # An initialiser that is also an input is not folded away, so the runtime still fuses the product after it.
            model.graph.input.append(helper.make_tensor_value_info(name, tensor.data_type, []))
        node.CopyFrom(
            helper.make_node("QuantizeLinear", [node.input[0], scale_name, zero_name], [quantised], node.name)
        )
    onnx.save(model, path)


def ranges(model: onnx.ModelProto, names: list[str], rows: Sequence[Sequence[int]]) -> np.ndarray:
    probe = onnx.ModelProto.FromString(model.SerializeToString())
    probe.graph.output.extend(helper.make_empty_tensor_value_info(name) for name in names)
    session = onnxruntime.InferenceSession(probe.SerializeToString(), providers=["CPUExecutionProvider"])
    seen = []
    for batch in equal_lengths(rows, 128):
        ids = np.array([rows[at] for at in batch])
        values = session.run(names, {"ids": ids, "lengths": np.full(len(ids), ids.shape[1], np.int32)})
        seen.append([(min(0, value.min()), max(0, value.max())) for value in values])
    return np.quantile(np.abs(seen), 0.75, axis=0) * (-1, 1)
