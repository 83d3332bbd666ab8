"""A frame of ordinary play, with its step and its pixels. At 60 a second it has 16.7 ms."""

import pytest

from bench import targets
from components.settings import Settings
from ecs.draw.software import OffScreen
from hitstop import Mission

ROUNDS = 300
SIZES = {"720p": (1280, 720), "1080p": (1920, 1080)}
# So little XP that no card stops the fight.
RUN = {"seed": 1, "knobs": {"enemy_count": 2, "xp": 0.001}}


@pytest.mark.benchmark(group=targets.PICTURE)
@pytest.mark.parametrize("contender", ["720p", "720p, no glow", "1080p", "1080p, no glow"])
def test_picture(benchmark, contender):
    size, _, no_glow = contender.partition(", ")
    screen = OffScreen(SIZES[size])
    with Mission(RUN, autopilot=True, god=True) as mission:
        mission.scene.world.resource(Settings).glow = not no_glow
        while mission.scene.time.fixed_elapsed < 10:
            mission.frame(0.1)
        began = mission.scene.time.steps

        def frame():
            mission.frame()
            screen.draw(mission.app.canvas)

        benchmark.pedantic(frame, rounds=ROUNDS, warmup_rounds=30)
        assert mission.scene.time.steps - began > 0.9 * ROUNDS
