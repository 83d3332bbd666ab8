"""A step of `hitstop simulate --seed 1 --god`, with all that the command does between steps.

It runs beside another version as the empty frame does. The two play by the same rules from the same
seed, but they round differently, so their runs drift apart and are not compared.
"""

from importlib import import_module

import numpy as np

from bench import empty_frame
from bench.trials import Outcome, Timed, Trial

SEED = 1


def ours(steps: int) -> Trial:
    """A turn is the next this many steps of the run, with any frames of hit-stop or cards."""
    # Only now, so that `another_checkout` can choose which.
    hitstop, ecs = import_module("hitstop"), import_module("ecs")
    game, simulate = import_module("hitstop.game"), import_module("hitstop.simulate")

    content = import_module("ecs.mods").load([], base=game.BASE_MOD)
    definition, options = hitstop.RunDefinition(seed=SEED), {"autopilot": True, "god": True}
    app, scene = ecs.App(), game.new_run(content, definition, **options, picture=False)
    import_module("ecs.kernels").warm_up()
    app.push(scene)
    keeper = import_module("hitstop.replays").ReplayKeeper()
    keeper.follow(app, scene, content, **options, picture=False)
    collector = import_module("ecs.collector").Collector().__enter__()  # for the worker's life

    def play() -> None:
        for _ in range(steps):
            simulate.run_until_step(app, scene, 1 / 60)
            collector.after_frame()

    def check() -> Outcome:
        play()
        return {"steps": np.array([scene.time.steps])}

    return Timed(play, check, operations=steps, rounds=1)


def another_checkout(steps: int) -> Trial:
    empty_frame.another_checkout(0)  # which puts it first on the path, or says why not
    return ours(steps)
