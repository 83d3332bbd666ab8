"""A frame of ordinary play, with its step and its pixels. At 60 a second it has 16.7 ms."""

from contextlib import contextmanager
from itertools import count

import pytest

from bench import targets
from bench.drawn_frame import RUN
from bench.turns import in_turns
from components.settings import Settings
from ecs.draw.software import OffScreen
from hitstop import Mission

ROUNDS = 300
SIZES = {"720p": (1280, 720), "1080p": (1920, 1080)}


@contextmanager
def playing(size, *, glow):
    """The call that plays and draws the next frame of a fight that is under way."""
    screen = OffScreen(size)
    with Mission(RUN, autopilot=True, god=True) as mission:
        mission.scene.world.resource(Settings).glow = glow
        while mission.scene.time.fixed_elapsed < 10:
            mission.frame(0.1)

        def frame():
            next(frames)
            mission.frame()
            screen.draw(mission.app.canvas)

        began, frames = mission.scene.time.steps, count()
        yield frame
        assert mission.scene.time.steps - began > 0.9 * next(frames), "mostly frozen"


@pytest.mark.benchmark(group=targets.PICTURE)
@pytest.mark.parametrize("contender", SIZES)
def test_picture(benchmark, contender):
    size = SIZES[contender]
    with playing(size, glow=True) as ours, playing(size, glow=False) as plain:
        in_turns(benchmark, ours, f"{contender}, no glow", plain, rounds=ROUNDS, warmup_rounds=30)
