"""A four-state chaser, as a system for one entity and as a plain esper processor."""

import math
from dataclasses import dataclass
from enum import IntEnum
from functools import partial

import esper
import numpy as np

from bench import movers
from bench.contenders import DT
from bench.contenders.objects import Place, Speed
from bench.motion import use_numba
from bench.trials import Outcome, Timed, Trial
from ecs import App, Clock, Component, Phase, Position, Res, Scene, Tick, Velocity, system

WALK, LUNGE, REACH = 40.0, 300.0, 60.0
WIND_UP_TIME, LUNGE_TIME, RECOVERY = 0.5, 0.3, 0.8
# Enough for the chasers to spread over all four states.
WARM_UP_STEPS = 120


class State(IntEnum):
    APPROACH = 0
    WIND_UP = 1
    LUNGE = 2
    RECOVER = 3


class Chaser(Component):
    state: State = State.APPROACH
    left: float = 0.0


@dataclass(slots=True)
class PlainChaser:
    state: State = State.APPROACH
    left: float = 0.0


@dataclass(slots=True)
class Target:
    x: float = 0.0
    y: float = 0.0


def chase(chaser: Chaser, at: Position, velocity: Velocity, target: Res[Target], dt: float) -> None:
    state = chaser.state
    if state is State.APPROACH:
        dx, dy = target.x - at.x, target.y - at.y
        distance = math.sqrt(dx * dx + dy * dy) + 1e-9
        velocity.x, velocity.y = dx / distance * WALK, dy / distance * WALK
        if distance < REACH:
            chaser.state, chaser.left = State.WIND_UP, WIND_UP_TIME
    else:
        chaser.left -= dt
        if chaser.left <= 0:
            if state is State.WIND_UP:
                chaser.state, chaser.left = State.LUNGE, LUNGE_TIME
                velocity.x *= LUNGE / WALK
                velocity.y *= LUNGE / WALK
            elif state is State.LUNGE:
                chaser.state, chaser.left = State.RECOVER, RECOVERY
                velocity.x = velocity.y = 0.0
            else:
                chaser.state = State.APPROACH
    if state is not State.WIND_UP:
        at.x += velocity.x * dt
        at.y += velocity.y * dt


class Chase(esper.Processor):
    """The same rule, written out in the loop, since a call for each entity would slow esper."""

    target = Target()

    def process(self, dt: float) -> None:
        target = self.target
        for _, (chaser, at, velocity) in esper.get_components(PlainChaser, Place, Speed):
            state = chaser.state
            if state is State.APPROACH:
                dx, dy = target.x - at.x, target.y - at.y
                distance = math.sqrt(dx * dx + dy * dy) + 1e-9
                velocity.x, velocity.y = dx / distance * WALK, dy / distance * WALK
                if distance < REACH:
                    chaser.state, chaser.left = State.WIND_UP, WIND_UP_TIME
            else:
                chaser.left -= dt
                if chaser.left <= 0:
                    if state is State.WIND_UP:
                        chaser.state, chaser.left = State.LUNGE, LUNGE_TIME
                        velocity.x *= LUNGE / WALK
                        velocity.y *= LUNGE / WALK
                    elif state is State.LUNGE:
                        chaser.state, chaser.left = State.RECOVER, RECOVERY
                        velocity.x = velocity.y = 0.0
                    else:
                        chaser.state = State.APPROACH
            if state is not State.WIND_UP:
                at.x += velocity.x * dt
                at.y += velocity.y * dt


def _ours(count: int, compiled: bool) -> Trial:
    """A round is the system's whole turn in the schedule: its tick, its query and its loop."""
    app, scene, (x, y) = App(step=DT), Scene(), _starts(count)
    scene.world.add_resource(Target())
    ids = scene.world.spawn_batch(len(x), Chaser(), Position.columns(x=x, y=y), Velocity())
    ticks = []
    scene.add_system(probe := system(clock=Clock.SIM)(lambda tick: ticks.append(tick)))
    app.push(scene)
    app.step_once()
    scene.remove_system(probe)
    scene.add_system(system(clock=Clock.SIM, compiled=compiled)(chase))
    schedule = scene.core.schedule
    run = partial(schedule.run, schedule.phases()[Phase.FIXED], partial(Tick, ticks[0]._context))

    def check() -> Outcome:
        for _ in range(WARM_UP_STEPS):
            run()
        at = scene.world.read(ids, Position)
        return {"x": at.x, "y": at.y}

    return Timed(run, check)


def compiled(count: int) -> Trial:
    use_numba(True)
    return _ours(count, compiled=True)


def not_compiled(count: int) -> Trial:
    return _ours(count, compiled=False)


def in_esper(count: int) -> Trial:
    places = [Place(x, y) for x, y in _starts(count).T.tolist()]
    for place in places:
        esper.create_entity(PlainChaser(), place, Speed(0.0, 0.0))
    esper.add_processor(Chase())

    def check() -> Outcome:
        for _ in range(WARM_UP_STEPS):
            esper.process(DT)
        return {axis: np.array([getattr(place, axis) for place in places]) for axis in "xy"}

    return Timed(partial(esper.process, DT), check)


def _starts(count: int) -> np.ndarray:
    return movers.random_movers(max(count, 1))[:2].astype(np.float64)
