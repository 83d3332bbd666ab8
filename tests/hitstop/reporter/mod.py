"""Prints the run's state every frame, and pays for a level on the first step after a pause."""

import json
from dataclasses import dataclass

from components.experience import GainXp
from components.rewards import Card, PickCard
from components.run import Run
from components.ship import Ship
from ecs import Clock, Position, system


@dataclass
class Paid:
    pass


@system(clock=Clock.RAW, run_while_paused=True)
def report(tick):
    world = tick.world
    if tick.time.paused and not world.try_resource(Paid):
        world.add_resource(Paid())
        tick.send(GainXp(50))
    state = {
        "title": len(tick.app.scenes) > 1,
        "ship": world.resource(Run).ship,
        "x": float(world.gather(Ship, Position)[Position].x.sum()),
        "steps": tick.time.steps,
        "seconds": tick.time.raw_elapsed,
        "paused": tick.time.paused,
        "cards": len(world.gather(Card)),
        "picks": [each.slot for _, each in tick.scene.command_log if isinstance(each, PickCard)],
    }
    print(json.dumps(state), flush=True)


def setup(mod):
    mod.system(report)
