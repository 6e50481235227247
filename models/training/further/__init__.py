"""A further round of training, from finished ONNX files and on the hardest kinds of dice."""
