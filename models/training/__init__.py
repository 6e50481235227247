"""The recipe that makes the shipped networks. It needs the `train` extra."""
