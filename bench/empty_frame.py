"""A frame with no systems: what the engine costs before a game does anything.

To time another version beside this one, unpack it and name its folder in `HITSTOP_BENCH_BESIDE`.
"""

import os
import sys
from functools import partial
from importlib import import_module
from pathlib import Path

import numpy as np

from bench.figures import UnavailableError
from bench.trials import Outcome, Timed, Trial

BESIDE = "HITSTOP_BENCH_BESIDE"


def ours(frames: int) -> Trial:
    """A round is this many frames of one step each."""
    ecs = import_module("ecs")  # only now, so that `another_checkout` can choose which
    app, scene = ecs.App(), ecs.Scene()
    app.push(scene)
    frame = partial(app.frame, app.step)

    def run() -> None:
        for _ in range(frames):
            frame()

    def check() -> Outcome:
        run()
        assert scene.time.steps == frames
        return {"clocks": np.array([scene.time.steps, scene.time.elapsed])}

    return Timed(run, check, operations=frames)


def another_checkout(frames: int) -> Trial:
    """It needs a process that has not imported `ecs` yet, as a contest's workers are."""
    if not (named := os.environ.get(BESIDE)):
        raise UnavailableError(f"{BESIDE} is not set")
    folder = Path(named).resolve()
    sys.path.insert(0, str(folder))
    if (found := Path(import_module("ecs").__path__[0])) != folder / "ecs":
        raise ValueError(f"{BESIDE} names {folder}, but ecs was imported from {found}")
    return ours(frames)
