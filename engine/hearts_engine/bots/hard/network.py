"""Runs the networks with ONNX Runtime, from graphs built out of their weights."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

Floats = NDArray[np.float32]
Network = Callable[[Floats], Floats]

WEIGHTS = Path(__file__).parent / "weights"


def build(path: Path) -> Network:
    weights = {name: array.astype(np.float32) for name, array in load_file(path).items()}
    nodes, constants = [], []

    def node(kind: str, *inputs: str, **attributes: float) -> str:
        name = f"n{len(nodes)}"
        nodes.append(helper.make_node(kind, list(inputs), [name], **attributes))  # type: ignore
        return name

    def constant(array: Floats) -> str:
        constants.append(numpy_helper.from_array(array, f"c{len(constants)}"))
        return str(constants[-1].name)

    def linear(name: str, x: str) -> str:
        x = node("MatMul", x, constant(weights[f"{name}.weight"].T))
        bias = weights.get(f"{name}.bias")
        return x if bias is None else node("Add", x, constant(bias))

    def norm(x: str) -> str:
        return node(
            "RMSNormalization", x, constant(np.ones_like(weights["embed.bias"])), epsilon=1e-6
        )

    x = linear("embed", "inputs")
    for block in range(sum(name.startswith("down.") for name in weights)):
        x = node("Add", x, linear(f"down.{block}", node("Relu", linear(f"up.{block}", norm(x)))))
    x = linear("head", norm(x))
    ends = [[helper.make_tensor_value_info(n, TensorProto.FLOAT, None)] for n in ("inputs", x)]
    graph = helper.make_graph(nodes, "network", ends[0], ends[1], constants)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 23)], ir_version=10)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    return lambda inputs: session.run(None, {"inputs": inputs})[0]


@cache
def actor() -> Network:
    return build(WEIGHTS / "actor.safetensors")
