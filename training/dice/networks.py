"""The two networks, in layers that OpenCV's dnn module runs."""

import torch
from torch import Tensor, nn


def _layer(inputs: int, outputs: int, stride: int = 1, dilation: int = 1) -> nn.Module:
    return _normalised(nn.Conv2d(inputs, outputs, 3, stride, dilation, dilation, bias=False))


def _normalised(convolution: nn.Conv2d) -> nn.Module:
    return nn.Sequential(convolution, nn.BatchNorm2d(convolution.out_channels), nn.ReLU(True))


class Finder(nn.Module):
    """For each cell: the logit that a die's middle is there, its x and y offset, and its size."""

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(
            _normalised(nn.Conv2d(3, 8, 4, 2, 1, bias=False)),
            _layer(8, 24, stride=2),
            _layer(24, 24),
            _layer(24, 40, stride=2),
        )
        self.far = nn.Sequential(_layer(40, 40), _layer(40, 40, dilation=2))
        self.head = nn.Conv2d(40, 4, 1)
        self.head.bias.data[0] = -4

    def forward(self, picture: Tensor) -> Tensor:
        near = self.near(picture)
        return self.head(near + self.far(near))


class Reader(nn.Module):
    """For a close-up: 13 numbers, and a map of the top face's pips at half its size.

    The numbers are logits for no die, the six faces and an unreadable die; then corrections to
    the x, y and size of the close-up; then the top face's normal.
    """

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            _normalised(nn.Conv2d(3, 24, 4, 2, 1, bias=False)),
            _layer(24, 40, stride=2),
            _layer(40, 40),
        )
        self.coarse = nn.Sequential(_layer(40, 64, stride=2), _layer(64, 64))
        self.verdict = nn.Sequential(
            _layer(64, 96, stride=2),
            _normalised(nn.Conv2d(96, 160, 3, bias=False)),
            nn.Conv2d(160, 13, 1),
            nn.Flatten(),
        )
        self.context = nn.ConvTranspose2d(64, 40, 2, 2)
        self.pips = nn.Sequential(_layer(40, 24), nn.ConvTranspose2d(24, 1, 2, 2))
        self.pips[1].bias.data[0] = -3

    def forward(self, close_up: Tensor) -> tuple[Tensor, Tensor]:
        fine = self.fine(close_up)
        coarse = self.coarse(fine)
        return self.verdict(coarse), self.pips(torch.relu(fine + self.context(coarse)))
