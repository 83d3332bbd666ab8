"""A four-state chaser, as a system for one entity and as a plain esper processor."""

import math
from dataclasses import dataclass
from enum import IntEnum
from statistics import median
from time import perf_counter

import esper
import numpy as np

from bench import movers
from bench.contenders import DT
from bench.contenders.objects import Place, Speed
from bench.motion import use_numba
from bench.trials import TURN_SECONDS, Outcome, Timed, Trial
from ecs import App, Clock, Component, Position, Res, Scene, Velocity, system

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


class _Ours:
    """A turn gives what the schedule charges to the system: its tick, its query and its loop."""

    def __init__(self, count: int, compiled: bool) -> None:
        self._app, self._scene = App(step=DT), Scene()
        self._scene.add_system(system(clock=Clock.SIM, compiled=compiled)(chase))
        world, (x, y) = self._scene.world, _starts(count)
        world.add_resource(Target())
        self._ids = world.spawn_batch(len(x), Chaser(), Position.columns(x=x, y=y), Velocity())
        self._app.push(self._scene)

    def check(self) -> Outcome:
        for _ in range(WARM_UP_STEPS):
            self._app.step_once()
        at = self._scene.world.read(self._ids, Position)
        return {"x": at.x, "y": at.y}

    def turn(self) -> float:
        costs, end = [], perf_counter() + TURN_SECONDS
        while not costs or perf_counter() < end:
            seconds = self._scene.profile()
            self._app.step_once()
            costs.append(seconds["chase"])
        return median(costs)


def compiled(count: int) -> Trial:
    use_numba(True)
    return _Ours(count, compiled=True)


def not_compiled(count: int) -> Trial:
    return _Ours(count, compiled=False)


def in_esper(count: int) -> Trial:
    places = [Place(x, y) for x, y in _starts(count).T.tolist()]
    for place in places:
        esper.create_entity(PlainChaser(), place, Speed(0.0, 0.0))
    esper.add_processor(Chase())

    def check() -> Outcome:
        for _ in range(WARM_UP_STEPS):
            esper.process(DT)
        return {axis: np.array([getattr(place, axis) for place in places]) for axis in "xy"}

    return Timed(lambda: esper.process(DT), check)


def _starts(count: int) -> np.ndarray:
    return movers.random_movers(max(count, 1))[:2].astype(np.float64)
