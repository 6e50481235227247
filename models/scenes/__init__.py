"""A renderer of labelled trays and throws, for training, tests and the demo."""

from models.scenes.demo import DemoTray as DemoTray
