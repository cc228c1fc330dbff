"""The scanner's share of the most int8 operations that ONNX Runtime gets from one core. All times are CPU times."""

import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import onnx
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

from benchmarks.plan import Plan
from benchmarks.tables import show
from qgen import api, settings
from qgen.books.sentences import sentences
from qgen.figures.scan import scan, scanner

PRODUCTS = {"MatMulInteger", "MatMulIntegerToFloat", "DynamicQuantizeMatMul"}
SIDES = (1024, 2048)  # of the square products that are tried for the peak


def report(plan: Plan) -> None:
    book, model = api.load_book(plan.novel, cache=False), scanner()
    texts = [span.of(book.text) for chapter in book.chapters for span in sentences(book, chapter)]
    pieces = sum(len(window) for encoding in model.encode(texts) for window in (encoding, *encoding.overflowing))
    each = operations(onnx.load(settings.WEIGHTS / "scanner/model.onnx").graph)
    with ThreadPoolExecutor(1) as pool:
        spent = cpu_seconds(lambda: list(scan(book, book.chapters, pool)))
    most, reached = max(map(peak, SIDES)), each * pieces / spent
    rows = {
        "word pieces a second, from text to candidates": f"{pieces / spent:,.0f}",
        "million int8 operations a piece": f"{each / 1e6:.1f}",
        "billion a second": f"{reached / 1e9:.0f}",
        "billion a second in a large product": f"{most / 1e9:.0f}",
        "share of that peak": f"{reached / most:.0%}",
    }
    show([f"{plan.novel.name}, on one core", ""], rows.items())


def operations(graph: onnx.GraphProto) -> int:
    """A multiplication and an addition for each 8-bit weight that a word piece meets. Attention is not in int8."""
    sizes = {tensor.name: math.prod(tensor.dims) for tensor in graph.initializer}
    weights = sum(sizes[node.input[1]] for node in graph.node if node.op_type in PRODUCTS)
    blockwise = (node for node in graph.node if node.op_type == "MatMulNBits")
    return 2 * (weights + sum(math.prod(a.i for a in node.attribute if a.name in ("K", "N")) for node in blockwise))


def peak(side: int) -> float:
    """Operations a second in the best of several products."""
    chance = np.random.default_rng(0)
    product = helper.make_graph(
        [helper.make_node("MatMulInteger", ["a", "b"], ["c"])],
        "product",
        [helper.make_tensor_value_info("a", TensorProto.UINT8, [side, side])],
        [helper.make_tensor_value_info("c", TensorProto.INT32, [side, side])],
        [numpy_helper.from_array(chance.integers(-64, 64, (side, side), np.int8), "b")],
    )
    model = helper.make_model(product, opset_imports=[helper.make_opsetid("", 21)], ir_version=10)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])
    given = {"a": chance.integers(0, 256, (side, side), np.uint8)}
    return 2 * side**3 / min(cpu_seconds(lambda: session.run(None, given)) for _ in range(10))


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start
