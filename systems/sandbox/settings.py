"""Every setting that `Set` can change: switches, the ship's stats, the world's knobs and views."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import partial
from typing import Any

import msgspec

from components.bosses import Boss
from components.combat import Health, Immortal
from components.enemies import Enemy
from components.run_definition import Knobs, RunDefinition
from components.sandbox import Freezer, SandboxRules, Set, Stopper
from components.sandbox_look import Views
from components.sectors import Course, Sector
from components.ship import Ship
from components.spawning import Pacing
from components.stats import Stats
from ecs import Component, Tick, TimeEffect, World
from systems.effects.modifiers import base_stat, set_base_stat
from systems.run.difficulty import duration_knob, sector_of, set_difficulty
from systems.sandbox.course import go_to_sector
from systems.sandbox.plans import (
    BadArgumentError,
    Plan,
    WrongStateError,
    check_in_flight,
    check_range,
    resolve_name,
)

MOST_TIMES, MOST_POINTS = 100, 1_000_000
MOST_TIMES_IN_VIEW = 3
# For a knob that must be above 0.
_LEAST_TIMES = 0.01


@dataclass(frozen=True, slots=True)
class Setting:
    """Its `kind` is `bool`, `int` or `float`. `check` raises if it cannot be changed now."""

    read: Callable[[World], Any]
    write: Callable[[Tick, Any], None]
    kind: type = bool
    least: float = 0
    most: float = 1
    check: Callable[[World], None] = lambda world: None


def all_settings(world: World) -> dict[str, Setting]:
    sectors = len(world.resource(Course).sectors)
    return {**_SETTINGS, "sector": Setting(_sector, go_to_sector, int, 1, sectors, check_in_flight)}


def read_setting(world: World, name: str) -> bool | float:
    known = all_settings(world)
    setting = known[resolve_name(name, known, "setting")]
    value: bool | float = setting.kind(setting.read(world))
    return value


def change_setting(world: World, order: Set) -> Plan:
    known, value = all_settings(world), order.value
    setting = known[name := resolve_name(order.name, known, "setting")]
    if isinstance(value, bool) != (setting.kind is bool):
        wanted = "on or off" if setting.kind is bool else "a number"
        raise BadArgumentError(f"{name} is {wanted}, not {format_value(value)}")
    check_range(name, value, setting.least, setting.most)
    if setting.kind(value) != value:
        raise BadArgumentError(f"{name} is a whole number, not {format_value(value)}")
    setting.check(world)
    return Plan(
        f"set {name} to {format_value(value)}",
        lambda tick: setting.write(tick, setting.kind(value)),
    )


def format_value(value: bool | float) -> str:
    return ("off", "on")[value] if isinstance(value, bool) else f"{value:,.7g}"


def _field(resource: type, name: str) -> Setting:
    return Setting(
        lambda world: getattr(world.resource(resource), name),
        lambda tick, value: setattr(tick.world.resource(resource), name, value),
    )


def _view(name: str) -> Setting:
    setting = _field(Views, name)
    if isinstance(getattr(Views(), name), bool):
        return setting
    least, most = (-180, 180) if name == "nebula_hue" else (0, MOST_TIMES_IN_VIEW)
    return replace(setting, kind=float, least=least, most=most)


def _time_switch(tag: type[Component], label: str, target: type | None = None) -> Setting:
    """On for as long as an entity holds its effect."""

    def write(tick: Tick, on: bool) -> None:
        tick.world.despawn_batch(tick.world.gather(tag).entities)
        if on:
            tick.world.spawn(tag(), TimeEffect(0, label=label, target=target))

    return Setting(lambda world: world.count(tag), write)


def _set_god(tick: Tick, on: bool) -> None:
    world, ships = tick.world, tick.world.gather(Ship).entities
    world.add_batch(ships, Immortal()) if on else world.remove_batch(ships, Immortal)


def _set_spawn_rate(tick: Tick, rate: float) -> None:
    tick.world.resource(SandboxRules).spawn_rate = tick.world.resource(Pacing).calm = rate


def _sector(world: World) -> int:
    return world.resource(Sector).number


def _boss_hull(world: World) -> float:
    bosses = world.each(Boss, Health)
    return next((each.hull / each.maximum for _, (_, each) in bosses if each.maximum), 0.0)


def _check_boss(world: World) -> None:
    if not world.count(Boss, Health):
        raise WrongStateError("there is no boss")


def _set_boss_hull(tick: Tick, share: float) -> None:
    for _, (_, health) in tick.world.each(Boss, Health):
        health.hull = health.maximum * share


def _stat(name: str, least: float, most: float) -> Setting:
    def check(world: World) -> None:
        if base_stat(world, name) is None:
            raise WrongStateError(f"this ship has no {name}")

    def write(tick: Tick, value: float) -> None:
        set_base_stat(tick.world, name, value)

    return Setting(lambda world: base_stat(world, name) or 0.0, write, float, least, most, check)


def _knob(field: msgspec.structs.FieldInfo) -> Setting:
    def read(world: World) -> object:
        return getattr(world.resource(RunDefinition).knobs, field.name)

    (limits,) = field.type.__metadata__
    least = _LEAST_TIMES if limits.ge is None else limits.ge
    return Setting(read, partial(_set_knob, field.name), float, least, limits.le)


def _set_knob(name: str, tick: Tick, value: float) -> None:
    world, run = tick.world, tick.world.resource(RunDefinition)
    knobs = msgspec.structs.replace(run.knobs, **{name: value})
    world.add_resource(msgspec.structs.replace(run, knobs=knobs))
    set_difficulty(world)
    world.resource(Sector).duration = sector_of(world).duration * duration_knob(world)


_SETTINGS = {
    "god": Setting(lambda world: world.count(Ship, Immortal), _set_god),
    "frozen": _time_switch(Freezer, "sandbox: frozen", target=Enemy),
    "stopped": _time_switch(Stopper, "sandbox: stopped"),
    "clock": _field(SandboxRules, "clock"),
    "level_ups": _field(SandboxRules, "level_ups"),
    "spawn_rate": Setting(
        _field(SandboxRules, "spawn_rate").read, _set_spawn_rate, float, 0, MOST_TIMES
    ),
    "boss_hull": Setting(_boss_hull, _set_boss_hull, float, check=_check_boss),
    "stat.hull": _stat("hull", 1, MOST_POINTS),
    "stat.shield": _stat("shield", 0, MOST_POINTS),
    "stat.armour": _stat("armour", 0, MOST_POINTS),
    **{f"stat.{name}": _stat(name, 0, MOST_TIMES) for name in Stats.__annotations__},
    **{f"knob.{field.name}": _knob(field) for field in msgspec.structs.fields(Knobs)},
    **{f"view.{field.name}": _view(field.name) for field in fields(Views)},
}
