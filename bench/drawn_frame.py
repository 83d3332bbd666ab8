"""A frame of ordinary play at 1080p in software, beside another version as the empty frame is."""

from importlib import import_module

import numpy as np

from bench import empty_frame
from bench.trials import Outcome, Timed, Trial

# So little XP that no card stops the fight, and a seed with no pickup that does.
RUN = {"seed": 3, "knobs": {"enemy_count": 2, "xp": 0.001}}


def ours(width: int, height: int) -> Trial:
    # Only now, so that `another_checkout` can choose which.
    mission = import_module("hitstop").Mission(RUN, autopilot=True, god=True).__enter__()
    screen = import_module("ecs.draw.software").OffScreen((width, height))
    import_module("ecs.kernels").warm_up()

    def frame() -> None:
        mission.frame()
        screen.draw(mission.app.canvas)

    def check() -> Outcome:
        while mission.scene.time.fixed_elapsed < 10:
            mission.frame(0.1)
        for _ in range(30):
            frame()
        return {"steps": np.array([mission.scene.time.steps])}

    return Timed(frame, check, rounds=10)


def another_checkout(width: int, height: int) -> Trial:
    empty_frame.another_checkout(0)  # which puts it first on the path, or says why not
    return ours(width, height)
