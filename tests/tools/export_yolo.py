"""Exports an untrained YOLO11n, the yardstick for speed, to the file named.

It needs ultralytics, which is AGPL and so is installed only in a scratch folder (see the Makefile).
"""

import os
import sys

os.environ["YOLO_OFFLINE"] = "1"

import onnx
import torch
from ultralytics.nn.tasks import DetectionModel

if __name__ == "__main__":
    model = DetectionModel("yolo11n.yaml", nc=6, verbose=False).fuse(verbose=False).eval()
    model.model[-1].export, model.model[-1].format = True, "onnx"
    sample = (torch.zeros(1, 3, 640, 640),)
    model(*sample)
    torch.onnx.export(
        model, sample, sys.argv[1], input_names=["pictures"], opset_version=17, dynamo=False
    )
    saved = onnx.load(sys.argv[1])
    saved.ir_version = 8
    onnx.save(saved, sys.argv[1])
