"""The trail behind something that moves."""

import math
from collections import deque

import numpy as np

from ecs._util.checks import finite, non_negative, positive
from ecs._util.colors import WHITE, Color
from ecs._util.stored_names import stored_as
from ecs.draw.canvas import Canvas
from ecs.draw.image import Image
from ecs.draw.items import Blend

# A ribbon keeps at most this many places, and is drawn with at most this many sprites.
_MOST = 256


@stored_as("ecs.draw.ribbon.Ribbon")
class Ribbon:
    """The last `life` seconds of a path, drawn as a line of light that tapers and fades.

    It has no clock: the system that calls `follow` decides whose time it keeps.
    """

    def __init__(self, life: float, longest_move: float = math.inf) -> None:
        self.life = positive("life", life)
        """How many seconds each point lasts."""
        self.longest_move = longest_move
        """A longer jump is a teleport, and starts the ribbon afresh."""
        if longest_move != math.inf:
            non_negative("longest_move", longest_move)
        self._now = 0.0
        self._places: deque[tuple[float, float, float, float]] = deque(maxlen=_MOST)

    def __len__(self) -> int:
        """How many places it remembers."""
        return len(self._places)

    def follow(self, x: float, y: float, dt: float, strength: float = 1.0) -> None:
        """Let `dt` pass, and move the head to `x, y`. There it is as bright as `strength`."""
        places = self._places
        x, y, strength = finite("x", x), finite("y", y), finite("strength", strength)
        self._now += non_negative("dt", dt)
        if places and math.dist(places[-1][:2], (x, y)) > self.longest_move:
            places.clear()
        # Places are spaced in time so that they cover its life, whatever the frame rate.
        is_early = len(places) > 1 and places[-1][2] - places[-2][2] < self.life / (_MOST - 3)
        if places and (is_early or not dt):
            places.pop()
        places.append((x, y, self._now, strength))
        while len(places) > 1 and self._now - places[1][2] >= self.life:
            places.popleft()

    def draw(
        self,
        canvas: Canvas,
        image: Image,
        *,
        scale: float = 1.0,
        tint: Color = WHITE,
        layer: int = 0,
    ) -> None:
        """Lay a soft, round `image` along the path, so closely that it reads as one stroke."""
        if non_negative("scale", scale) == 0 or len(self._places) < 2:
            return
        xs, ys, times, strengths = np.array(self._places)[::-1].T
        along = np.append(0, np.hypot(np.diff(xs), np.diff(ys)).cumsum())
        stops = np.arange(0, along[-1], max(image.side * scale / 10, along[-1] / (_MOST - 1)))
        x, y, time, strength = (np.interp(stops, along, v) for v in (xs, ys, times, strengths))
        left = 1 - (self._now - time) / self.life
        canvas.sprites(
            (image,), 0, x, y, scale=scale * (1 + 2 * left) / 3, tint=tint,
            opacity=strength * left, layer=layer, blend=Blend.ADD,
        )  # fmt: skip
