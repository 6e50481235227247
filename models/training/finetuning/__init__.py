"""Fine-tuning, from finished ONNX files and on the hardest kinds of dice."""
