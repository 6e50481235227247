"""The two networks. Both take bytes, laid out as OpenCV has them: picture, row, column, colour."""

import torch
from torch import Tensor, nn

from models.inputs import MARKS, Placement

EMBEDDING_SIZE = 128

# How the finder scales a picture's bytes.
FINDER_ZERO, FINDER_SPAN = 112, 64


def _layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class _Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        last = nn.BatchNorm2d(width)
        nn.init.constant_(last.weight, 0.2)
        self.change = nn.Sequential(
            _layer(width, width), nn.Conv2d(width, width, 3, padding=1, bias=False), last
        )

    def forward(self, features: Tensor) -> Tensor:
        return torch.relu(features + self.change(features))


class Finder(nn.Module):
    """Finds the tops of dice, whatever is on them.

    For each cell: a logit that a top is centred near it, the offset to that centre in cells,
    and the logarithm of its width in cells.
    """

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _layer(3, 16, 2, kernel=4),
            _layer(16, 32, 2),
            _layer(32, 32),
            _layer(32, 64, 2),
            _Residual(64),
            _Residual(64),
        )
        self.head = nn.Conv2d(64, 4, 1)
        self.head.bias = nn.Parameter(torch.tensor([-3.0, 0, 0, 1]))

    def forward(self, pictures: Tensor) -> Tensor:
        features = self.layers((pictures.permute(0, 3, 1, 2).float() - FINDER_ZERO) / FINDER_SPAN)
        with torch.autocast("cpu", enabled=False):
            cells: Tensor = self.head(features.float())
        return cells


class Classifier(nn.Module):
    """Gives logits for `MARKS` and `Placement`, a unit vector for the mark's shape, and a lean.

    The lean is the x and y, in the crop, of a unit vector out of the top.
    """

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _layer(3, 32, 2, kernel=4),
            _layer(32, 32),
            _layer(32, 64, 2),
            _Residual(64),
            _layer(64, 128, 2),
            _Residual(128),
            _layer(128, 192, 2),
            _layer(192, 512, kernel=1),
            nn.AdaptiveAvgPool2d(1),
            nn.Flatten(),
        )
        self.marks = nn.Linear(512, len(MARKS))
        self.placements = nn.Linear(512, len(Placement))
        self.embedding = nn.Sequential(
            nn.Linear(512, EMBEDDING_SIZE, bias=False), nn.BatchNorm1d(EMBEDDING_SIZE)
        )
        self.leans = nn.Linear(512, 2)
        nn.init.zeros_(self.leans.weight)

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        pixels = crops.permute(0, 3, 1, 2).float()
        # Levels come from the die's top, so a dim die on a bright cloth reads like any other.
        top = pixels[:, :, 10:38, 10:38]
        middle = top.mean((2, 3), keepdim=True)
        spread = (top - middle).abs().mean((1, 2, 3), keepdim=True)
        features = self.layers(((pixels - middle) / (spread * 1.5 + 6)).clamp(-4, 4))
        with torch.autocast("cpu", enabled=False):
            features = features.float()
            embedding = nn.functional.normalize(self.embedding(features))
            return (
                self.marks(features),
                self.placements(features),
                embedding,
                self.leans(features) / 4,
            )
