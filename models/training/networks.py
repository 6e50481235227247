"""The three networks. All take bytes, laid out as OpenCV has them: picture, row, column, colour.

Whatever is under a network's `layers` is later quantized. Its heads stay in floating point.
"""

import torch
from torch import Tensor, nn

from models.inputs import MARKS, NUMBERS, Placement
from models.numbered import SHAPES

EMBEDDING_SIZE = 128

# How the finder scales a picture's bytes.
FINDER_ZERO, FINDER_SPAN = 112, 64


def _layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


def _change(width: int) -> nn.Sequential:
    last = nn.BatchNorm2d(width)
    nn.init.constant_(last.weight, 0.2)
    return nn.Sequential(
        _layer(width, width), nn.Conv2d(width, width, 3, padding=1, bias=False), last
    )


class _Residual(nn.Module):
    def __init__(self, change: nn.Module) -> None:
        super().__init__()
        self.change = change

    def forward(self, features: Tensor) -> Tensor:
        return torch.relu(features + self.change(features))


def _levelled(crops: Tensor) -> Tensor:
    """Levels come from the die's top, so a dim die on a bright cloth reads like any other."""
    pixels = crops.permute(0, 3, 1, 2).float()
    top = pixels[:, :, 10:-10, 10:-10]
    middle = top.mean((2, 3), keepdim=True)
    spread = (top - middle).abs().mean((1, 2, 3), keepdim=True)
    return ((pixels - middle) / (spread * 1.5 + 6)).clamp(-4, 4)


class Finder(nn.Module):
    """Finds dice, whatever their shape and whatever is on them.

    For each cell: a logit that a die is centred near it, the offset to that centre in cells,
    and the logarithm of its width in cells.
    """

    outputs = ("cells",)

    def __init__(self) -> None:
        super().__init__()
        # A coarse branch sees the ground round a die, such as a cloth's other squares, cheaply.
        context = nn.Sequential(_layer(64, 64, 2), _change(64), nn.Upsample(scale_factor=2))
        self.layers = nn.Sequential(
            _layer(3, 16, 2, kernel=4),
            _layer(16, 32, 2),
            _layer(32, 64, 2),
            _layer(64, 64),
            _Residual(context),
            _layer(64, 64),
        )
        self.head = nn.Conv2d(64, 4, 1)
        self.head.bias = nn.Parameter(torch.tensor([-3.0, 0, 0, 1]))

    def forward(self, pictures: Tensor) -> Tensor:
        features = self.layers((pictures.permute(0, 3, 1, 2).float() - FINDER_ZERO) / FINDER_SPAN)
        with torch.autocast("cpu", enabled=False):
            cells: Tensor = self.head(features.float())
        return cells


class Classifier(nn.Module):
    """Gives logits for `MARKS` and `Placement`, a unit vector for the drawing, a lean and a box.

    The lean is the x and y, in the crop, of a unit vector out of a cube's top. The box is where
    the die really is, in die widths from the crop's middle, and the logarithm of its width.
    """

    outputs = ("marks", "placements", "embeddings", "leans", "boxes")

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _layer(3, 32, 2, kernel=4),
            _layer(32, 32),
            _layer(32, 64, 2),
            _Residual(_change(64)),
            _layer(64, 128, 2),
            _Residual(_change(128)),
            _layer(128, 192, 2),
            _layer(192, 512, kernel=1),
        )
        self.marks = nn.Linear(512, len(MARKS))
        self.placements = nn.Linear(512, len(Placement))
        self.embedding = nn.Sequential(
            nn.Linear(512, EMBEDDING_SIZE, bias=False), nn.BatchNorm1d(EMBEDDING_SIZE)
        )
        self.geometry = nn.Linear(512, 5)
        nn.init.zeros_(self.geometry.weight)

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        features = self.layers(_levelled(crops))
        with torch.autocast("cpu", enabled=False):
            features = features.float().mean((2, 3))
            embedding = nn.functional.normalize(self.embedding(features))
            leans, boxes = (self.geometry(features) / 8).split([2, 3], 1)
            return self.marks(features), self.placements(features), embedding, leans, boxes


class NumeralReader(nn.Module):
    """Reads every side that shows, so that the camera's slant can say which of them is the top.

    For each cell: a logit that the top is there, logits for that side's `NUMBERS`, and its lean.
    For the die: logits for `SHAPES`, and a logit that its top has plain numerals.
    """

    outputs = ("tops", "numbers", "leans", "shapes", "plain")

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _layer(3, 32, 2, kernel=4),
            _layer(32, 64, 2),
            _layer(64, 64),
            _layer(64, 96, 2),
            _Residual(_change(96)),
            _Residual(_change(96)),
            _layer(96, 192, kernel=1),
        )
        self.sides = nn.Linear(192, 1 + len(NUMBERS) + 2 + 1)
        self.shapes = nn.Linear(192, len(SHAPES))

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        features = self.layers(_levelled(crops))
        with torch.autocast("cpu", enabled=False):
            cells = features.float().flatten(2).transpose(1, 2)
            tops, numbers, leans, plain = self.sides(cells).split([1, len(NUMBERS), 2, 1], 2)
            plain = (plain * tops.detach().softmax(1)).sum((1, 2))
            return tops[..., 0], numbers, leans / 8, self.shapes(cells.mean(1)) * 2, plain


AnyNetwork = Finder | Classifier | NumeralReader
