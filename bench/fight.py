"""The real game's side of the full step, and a way to compare it with the plain one."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

import esper
import numpy as np

import ecs
from bench.plain import PlainGame
from bench.plain import components as plain
from components import combat, enemies, experience, ship
from components.experience import Streak
from components.run import Run
from ecs import App, Floats
from ecs.mods import Content
from hitstop.stress import Load, stress_scene

Outcome: TypeAlias = dict[str, Floats]
"""By subject, a row for each entity, in an order that does not depend on ids."""

_POSE = {ecs.Position: ("x", "y"), ecs.Sprite: ("angle",)}
_BODY = _POSE | {ecs.Velocity: ("x", "y")}
_COMPARED: dict[str, dict[Any, tuple[str, ...]]] = {
    "ship": _BODY | {ship.Ship: (), combat.Health: ("hull",), combat.Shield: ("charge",)},
    "enemies": _BODY | {enemies.Enemy: (), combat.Health: ("hull",), combat.Contact: ("cooldown",)},
    "chargers": _POSE | {enemies.Charger: ("state", "left")},
    "shooters": _POSE | {enemies.Shooter: ("cooldown",)},
    "bullets": _BODY | {combat.Bullet: ("damage", "pierce"), ecs.Lifetime: ("left",)},
    "orbs": _POSE | {experience.XpOrb: ("value",)},
}


class Fight:
    """The stress scene less the two systems that freeze it, so that every frame is one step."""

    def __init__(self, content: Content, enemies: int, bullets: int, seed: int = 0) -> None:
        self.app, self.scene = App(), stress_scene(content, enemies, bullets, seed)
        self.scene.remove_system("start_hit_stops")
        self.scene.remove_system("open_reward")
        self.app.push(self.scene)
        self.world = self.scene.world
        self.load = self.world.resource(Load)

    def step(self) -> None:
        self.app.frame(self.app.step)


@contextmanager
def no_top_up(load: Load) -> Iterator[None]:
    """The top-up is all that draws random numbers, so without it both games must agree."""
    counts = load.enemies, load.bullets
    load.enemies = load.bullets = 0
    yield
    load.enemies, load.bullets = counts


def outcome(game: Fight | PlainGame) -> Outcome:
    """How either game stands."""
    if isinstance(game, PlainGame):
        state = game.state
        totals = state.kills, state.streak, state.best_streak, state.level, state.xp
        return _tables(_plain_rows) | {"totals": np.array([totals])}
    world = game.world
    streak, progress = world.resource(Streak), world.resource(experience.Experience)
    totals = world.resource(Run).kills, streak.kills, streak.best, progress.level, progress.xp
    return _tables(world.each) | {"totals": np.array([totals])}


def assert_same(actual: Outcome, expected: Outcome) -> None:
    """To rounding, of which a sprite's 32-bit angle has the most."""
    for subject, rows in expected.items():
        np.testing.assert_allclose(actual[subject], rows, rtol=0, atol=1e-5, err_msg=subject)


def _plain_rows(*kinds: type) -> Iterable[tuple[int, Any]]:
    return esper.get_components(*(getattr(plain, kind.__name__) for kind in kinds))


def _tables(query: Callable[..., Iterable[tuple[int, Any]]]) -> Outcome:
    tables = {}
    for subject, fields in _COMPARED.items():
        cells = [(place, name) for place, names in enumerate(fields.values()) for name in names]
        rows = [[getattr(row[place], name) for place, name in cells] for _, row in query(*fields)]
        table = np.array(rows, np.float64).reshape(-1, len(cells))
        tables[subject] = table[np.lexsort(table.T[::-1].round(4))]
    return tables
