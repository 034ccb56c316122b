"""A U-Net over the pair matrix: two blocks down, two up, with skip connections (section 5.3)."""

import torch
from torch import Tensor, nn
from torch.nn import functional


class _Block(nn.Module):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.layers = nn.ModuleList(
            nn.Sequential(nn.Conv2d(width, outputs, 3, padding=1), nn.GroupNorm(4, outputs), nn.GELU())
            for width in (inputs, outputs)
        )

    def forward(self, image: Tensor, mask: Tensor) -> Tensor:
        for layer in self.layers:
            image = layer(image) * mask
        return image


class UNet(nn.Module):
    """Takes and gives (events, events, channels). The matrix is padded to a multiple of 4, and masked."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.down = nn.ModuleList([_Block(channels, channels), _Block(channels, 2 * channels)])
        self.bottom = _Block(2 * channels, 2 * channels)
        self.up = nn.ModuleList([_Block(4 * channels, channels), _Block(2 * channels, channels)])
        self.out = nn.Conv2d(channels, channels, 1)

    def forward(self, matrix: Tensor) -> Tensor:
        events = len(matrix)
        padding = (0, -events % 4) * 2
        image = functional.pad(matrix.permute(2, 0, 1)[None], padding)
        mask = functional.pad(matrix.new_ones(1, 1, events, events), padding)
        skips = []
        for block in self.down:
            image = block(image, mask)
            skips.append((image, mask))
            image, mask = functional.max_pool2d(image, 2), functional.max_pool2d(mask, 2)
        image = self.bottom(image, mask)
        for block, (skip, mask) in zip(self.up, reversed(skips), strict=True):
            image = block(torch.cat([functional.interpolate(image, scale_factor=2) * mask, skip], dim=1), mask)
        return matrix + self.out(image)[0, :, :events, :events].permute(1, 2, 0)
