"""Jobs of many small calls, whose cost must grow no faster than their number."""

import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass

import esper
import numpy as np

from bench.contenders import DT
from bench.trials import Outcome, Timed, Trial
from ecs import App, Clock, Lifetime, Position, Scene, Tick, TimeZone, Velocity, expire, system
from ecs.collector import Collector


class Game:
    """A scene in an app of its own."""

    def __init__(self, *systems: esper.Processor) -> None:
        self.app, self.scene = App(step=DT), Scene()
        self.world, self.time = self.scene.world, self.scene.time
        self.scene.add_systems(*systems)
        self.app.push(self.scene)

    def step(self) -> None:
        self.app.frame(DT)


def effects(count: int) -> Trial:
    """Stun each entity and read its scale. Then release half, and let the rest run out."""
    game = Game()
    ids = game.world.spawn_batch(count, Position()).tolist()

    def run() -> bool:
        stuns = [(game.time.freeze_entity_for(e, DT), game.time.scale_for(e)) for e in ids]
        for handle, _ in stuns[::2]:
            handle.release()
        game.step()
        return not any(scale for _, scale in stuns) and len(game.world) == count

    return _checked(run)


def queries_between_spawns(count: int) -> Trial:
    """One system with a batch open, which looks for the ship and counts before each spawn."""

    @system(clock=Clock.SIM)
    def spawn(tick: Tick) -> None:
        world = tick.world
        for _ in tick.batches(Velocity):
            while world.count(Position, without=[Velocity]) < count:
                for _, (ship, _) in world.each(Position, Velocity):
                    world.spawn(Position(ship.x, ship.y))

    game = Game(spawn)
    game.world.spawn(Position(), Velocity())

    def run() -> bool:
        game.step()
        spawned = game.world.gather(Position, without=[Velocity]).entities
        game.world.despawn_batch(spawned)
        return len(spawned) == count

    return _checked(run)


def zone_over_chain(depth: int) -> Trial:
    """A step in which every link of one chain takes its time from the root, inside a zone."""
    shares = []

    @system(clock=Clock.SIM)
    def look(tick: Tick) -> None:
        shares[:] = [batch.dt / tick.dt for batch in tick.batches(Lifetime)]

    game = Game(look)
    game.world.spawn(Position(), TimeZone(0.5, 10))
    link = game.world.spawn(Position())
    for _ in range(depth):
        link = game.world.spawn(Lifetime(1), parent=link)

    def run() -> bool:
        game.step()
        return np.concatenate(shares).tolist() == [0.5] * depth

    return _checked(run)


@dataclass
class Spark:
    age: int = 0


def esper_alone(frames: int) -> Trial:
    """Each frame replaces one of 200 entities and lists them all, with no call on the world."""

    def run() -> bool:
        world = Scene().world
        world.activate()
        for _ in range(200):
            esper.create_entity(Spark())
        for _ in range(frames):
            esper.delete_entity(esper.get_component(Spark)[0][0], immediate=True)
            esper.create_entity(Spark())
        return len(world) == 200

    return _checked(run)


class Brain:
    """A state machine, whose bound method makes it a cycle."""

    def __init__(self) -> None:
        self.state = self.think

    def think(self) -> None: ...


@dataclass(frozen=True, slots=True)
class CyclicGarbage:
    """A turn gives the peak bytes of a game that spawns ten cycles a frame, each for a second."""

    frames: int

    def check(self) -> Outcome:
        return {}

    def turn(self) -> float:
        @system(clock=Clock.SIM)
        def spawn(tick: Tick) -> None:
            tick.world.spawn_batch(10, Brain(), Lifetime(1))

        game = Game(spawn, expire)
        tracemalloc.start()
        try:
            with Collector() as collector:
                for _ in range(self.frames):
                    game.step()
                    collector.after_frame()
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()


def _checked(run: Callable[[], bool]) -> Trial:
    def check() -> Outcome:
        assert run(), "the job came out wrong"
        return {}

    return Timed(run, check)
