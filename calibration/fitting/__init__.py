"""Fits the weights of reading and of throws to new networks, and writes them to the manifest."""
