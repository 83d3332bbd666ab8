"""What the revive offer and the results share: fading in, and the buttons at their foot."""

from collections.abc import Callable, Mapping
from functools import partial

from components.run_look import RunLook, Showing
from ecs import Tick
from ecs.i18n import tr
from ecs.math import saturate
from ecs.ui import Box, Button, Row

WIDTH, HEIGHT, GAP, FOOT = 210, 48, 16, 24


def opacity_of(tick: Tick, showing: Showing) -> float:
    """A dialog takes no input until this is 1."""
    return saturate(showing.age / tick.world.resource(RunLook).fade_time)


def centred(tick: Tick, size: tuple[int, int]) -> Box:
    return Box(0, 0, *tick.canvas.size).place(*size)


def buttons(panel: Box, answers: Mapping[str, object], give: Callable[[object], object]) -> Row:
    """Each gives its answer, and has its untranslated label as its key."""
    row = [Button(tr(label), partial(give, answer), key=label) for label, answer in answers.items()]
    box = panel.inset(0, FOOT).place(len(row) * (WIDTH + GAP) - GAP, HEIGHT, "midbottom")
    return Row(row, gap=GAP, at=box)
