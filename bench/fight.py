"""The real game's side of the full step, and a way to compare it with the plain one."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any

import esper
import numpy as np
from msgspec.structs import replace

import ecs
from bench.course import velocity_at
from bench.plain import PlainGame
from bench.plain import components as plain
from bench.trials import Outcome
from components.combat import Bullet, Contact, Health
from components.enemies import Charger, Crowding, Enemy, Shooter
from components.experience import Experience, XpOrb
from components.run import Run
from components.ship import Ship
from components.stats import Stats
from ecs import App, Clock, Floats, Tick, system
from ecs.mods import Content
from hitstop.stress import Load, stress_scene

_POSE = {ecs.Position: ("x", "y"), ecs.Sprite: ("angle", "scale", "opacity")}
_BODY = _POSE | {ecs.Velocity: ("x", "y")}
_COMPARED: dict[str, dict[Any, tuple[str, ...]]] = {
    "ship": _BODY | {Ship: (), Health: ("hull",)},
    "enemies": _BODY | {Enemy: ("far",), Contact: ("cooldown",), Health: ("hull",)},
    "chargers": _POSE | {Charger: ("left", "state")},
    "shooters": _POSE | {Shooter: ("cooldown",)},
    "bullets": _BODY | {ecs.Lifetime: ("left",), Bullet: ("pierce", "damage")},
    "orbs": _POSE | {XpOrb: ("drawn_in", "value")},
}

SHIP_PARTS = Ship, Stats, ecs.Position, ecs.Velocity, ecs.Collider, ecs.Sprite
SHIP_HULL = 1e8
# Systems and stages that steer or equip the ship, hand it things, or freeze the fight.
LEFT_OUT = (
    "pilot",
    "equip_weapons",
    "fit_ship",
    "drop_pickups",
    "launch_flybys",
    "count_streak",
    "rewards",
    "start_hit_stops",
)


@system(clock=Clock.SIM)
def follow_course(tick: Tick) -> None:
    for _, (_, velocity) in tick.world.each(Ship, ecs.Velocity):
        velocity.x, velocity.y = velocity_at(tick.time.steps * tick.dt)


class Fight:
    """The stress scene with a bare, scripted ship and no freezes, so every frame is one step."""

    def __init__(self, content: Content, enemies: int, bullets: int, seed: int = 0) -> None:
        self.app, self.scene = App(), stress_scene(content, enemies, bullets, seed)
        self.world = world = self.scene.world
        self.load = world.resource(Load)
        for each in LEFT_OUT:
            self.scene.remove_system(each)
        self.scene.add_system(follow_course, stage="pilot", before="behaviour")
        [(ship, parts)] = world.each(*SHIP_PARTS)
        self.ship = world.spawn(*map(copy, parts), Health(SHIP_HULL))
        world.despawn(ship)
        self.app.push(self.scene)

    def step(self) -> None:
        self.app.frame(self.app.step)

    @property
    def crowding(self) -> Crowding:
        return self.world.resource(Crowding)

    @crowding.setter
    def crowding(self, crowding: Crowding) -> None:
        self.world.add_resource(crowding)


@contextmanager
def no_chance(game: Fight | PlainGame) -> Iterator[None]:
    """With no top-up and no sampling of neighbours, both games must agree."""
    load, tuned = game.load, game.state if isinstance(game, PlainGame) else game
    before = load.enemies, load.bullets, tuned.crowding
    load.enemies = load.bullets = 0
    tuned.crowding = replace(tuned.crowding, neighbours=1000)
    yield
    load.enemies, load.bullets, tuned.crowding = before


def outcome(game: Fight | PlainGame) -> Outcome:
    """By subject, a row for each entity, in an order that does not depend on ids."""
    if isinstance(game, PlainGame):
        return _tables(_plain_rows) | {"totals": np.array([[game.state.kills, game.state.xp]])}
    totals = game.world.resource(Run).kills, game.world.resource(Experience).earned
    return _tables(game.world.each) | {"totals": np.array([totals])}


def assert_same(actual: Outcome, expected: Outcome) -> None:
    """To rounding, of which a sprite's 32-bit angle has the most."""
    for subject, rows in expected.items():
        np.testing.assert_allclose(actual[subject], rows, rtol=0, atol=1e-5, err_msg=subject)


def _plain_rows(*kinds: type) -> Iterable[tuple[int, Any]]:
    return esper.get_components(*(getattr(plain, kind.__name__) for kind in kinds))


def _tables(query: Callable[..., Iterable[tuple[int, Any]]]) -> dict[str, Floats]:
    tables = {}
    for subject, fields in _COMPARED.items():
        cells = [(place, name) for place, names in enumerate(fields.values()) for name in names]
        rows = [[getattr(row[place], name) for place, name in cells] for _, row in query(*fields)]
        table = np.array(rows, np.float64).reshape(-1, len(cells))
        tables[subject] = table[np.lexsort(table.T[::-1].round(4))]
    return tables
