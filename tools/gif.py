"""A GIF that fits in a given size."""

import math
from collections.abc import Sequence
from io import BytesIO

import numpy as np
from PIL import Image

COLORS = 160
NARROWEST = 64


def encode(frames: Sequence[Image.Image], seconds_each: float, width: int, most: int) -> bytes:
    """As near to `width` pixels across as fits in `most` bytes."""
    # An octree keeps rare, bright colours true, where a median cut spends them all on the sky.
    sample = Image.fromarray(np.concatenate([np.asarray(frame)[::4, ::4] for frame in frames]))
    palette = sample.quantize(COLORS, Image.Quantize.FASTOCTREE)
    while width >= NARROWEST:
        size = width, round(width * frames[0].height / frames[0].width)
        first, *rest = (
            frame.resize(size, Image.Resampling.BOX).quantize(
                palette=palette, dither=Image.Dither.NONE
            )
            for frame in frames
        )
        file = BytesIO()
        first.save(
            file, "GIF", save_all=True, append_images=rest, duration=seconds_each * 1000, loop=0
        )
        if file.tell() <= most:
            return file.getvalue()
        width = int(width * math.sqrt(most / file.tell()) * 0.98)
    raise ValueError(f"{len(frames)} frames do not fit in {most:,} bytes")
