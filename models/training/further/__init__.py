"""A further round of training, from finished ONNX files and on the kinds that are read worst."""
