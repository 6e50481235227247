"""The record of how the shipped networks were made, and the numbers that were fitted to them."""

import hashlib
import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from models.runtime import FOLDER, NETWORKS

_NAME = "manifest.json"


def hashes(folder: Path) -> dict[str, str]:
    files = (folder / f"{name}.onnx" for name in NETWORKS)
    return {file.name: hashlib.sha256(file.read_bytes()).hexdigest() for file in files}


def read(folder: Path = FOLDER) -> dict[str, Any]:
    return dict(json.loads((folder / _NAME).read_bytes()))


def _write(folder: Path, manifest: Mapping[str, Any]) -> None:
    (folder / _NAME).write_text(json.dumps(manifest, indent=2) + "\n")


def start(folder: Path, training: Mapping[str, Any]) -> None:
    """For new networks, to which nothing is fitted yet."""
    _write(folder, {"training": training, "sha256": hashes(folder), "fitted": {}})


def add_fitted(name: str, weights: Mapping[str, float]) -> None:
    manifest = read()
    manifest["fitted"][name] = weights
    _write(FOLDER, manifest)
    fitted.cache_clear()


@cache
def fitted(name: str) -> Mapping[str, float]:
    """The weights of one regression, by the names of its terms."""
    return dict(read()["fitted"][name])
