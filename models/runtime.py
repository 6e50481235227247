"""Runs the shipped ONNX files. Nothing else imports onnxruntime."""

import os
from functools import cache
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

from models.pixels import Floats, Image

FOLDER = Path(__file__).parent
NETWORKS = FINDER, CLASSIFIER, NUMERALS = "finder", "classifier", "numerals"
_MOST_THREADS = 4


class Network:
    """One ONNX model. It may be called from several threads."""

    def __init__(self, path: Path, threads: int = _MOST_THREADS) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = min(os.cpu_count() or 1, threads)
        # Idle workers would otherwise spin between throws and heat the Pi.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        # Inputs come in many shapes. A plan for each, or an arena, would hold its memory for good.
        options.enable_mem_pattern = options.enable_cpu_mem_arena = False
        self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])

    def __call__(self, pictures: Image) -> list[Floats]:
        return list(self._session.run(None, {"pictures": pictures}))


@cache
def shipped(name: str) -> Network:
    """By the name of its file, such as `FINDER`."""
    return Network(FOLDER / f"{name}.onnx")
