"""Finds what slows or stops a scene, and sums that up as its status line."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from ecs.app import App, Scene
from ecs.devtools.inspector.labels import name_of, names_of, times
from ecs.time import TimeEffect, TimeZone
from ecs.time.effect_index import EffectCarrier
from ecs.time.stacking import winners
from ecs.world import World

State: TypeAlias = Literal["halted", "covered", "paused", "frozen", "running"]

_MOST_NAMED = 3


@dataclass(frozen=True, slots=True)
class Stop:
    """A halt, a covering scene, a pause, or an `app.speed` or `time.scale` other than 1."""

    label: str
    factor: float
    reason: str
    state: State


@dataclass(frozen=True, slots=True)
class LiveEffect:
    """`factor` is within its channel's limits, and `holder` has the component."""

    holder: int
    effect: TimeEffect
    factor: float
    masked: bool

    def owner(self, world: World) -> int | None:
        """The entity whose despawn would end it."""
        if self.effect.owner is None and not world.has(self.holder, EffectCarrier):
            return self.holder
        return self.effect.owner

    def reach(self, world: World) -> str:
        if self.effect.target is not None:
            return name_of(world, self.effect.target)
        return f"all but {names_of(world, self.effect.exclude)}" if self.effect.exclude else "all"


class LiveZone(NamedTuple):
    holder: int
    zone: TimeZone


class Status(NamedTuple):
    state: State
    reason: str


def stops(app: App, scene: Scene) -> list[Stop]:
    found = []
    if app.halted:
        found.append(Stop("halt", 0, "by the debugger, with app.halted", "halted"))
    if scene not in app.running_scenes:
        cover = app.scenes.index(app.running_scenes[0]) + 1
        found.append(Stop("cover", 0, f"by scene {cover}, until that is popped", "covered"))
    for owner, origin in scene.time.core.pauses.live():
        until = "" if owner is None else f", while {name_of(scene.world, owner)} lives"
        found.append(Stop("pause", 0, f"by {origin}{until}", "paused"))
    for label, factor in ("app.speed", app.speed), ("scene.time.scale", scene.time.scale):
        if factor != 1:
            reason = f"by {label}, which is set to {factor:g}"
            found.append(Stop(label, factor, reason, "running" if factor else "frozen"))
    return found


def live_effects(scene: Scene) -> list[LiveEffect]:
    """Scene-wide effects first, then targeted ones, each oldest first."""
    effects = scene.time.core.effects()
    winning = dict(winners(effects.values(), scene.time.core.limits))
    live = [
        LiveEffect(holder, effect, winning.get(effect, effect.factor), effect not in winning)
        for holder, effect in effects.items()
    ]
    return sorted(live, key=lambda each: each.effect.target is not None)


def live_zones(scene: Scene) -> list[LiveZone]:
    return [LiveZone(holder, zone) for holder, (zone,) in scene.world.each(TimeZone)]


def status(app: App, scene: Scene) -> Status:
    """Whatever stops the scene, outermost first; or else how fast it runs, and why."""
    settings = stops(app, scene)
    applying = [each for each in live_effects(scene) if not each.masked]
    whole = [each for each in applying if each.effect.target is None]
    freezes = [each for each in whole if not each.factor][:_MOST_NAMED]
    reasons = [Status(stop.state, stop.reason) for stop in settings if not stop.factor]
    reasons += [Status("frozen", _why_frozen(scene.world, each)) for each in freezes]
    if reasons:
        (state, first), *others = reasons
        return Status(state, "; also ".join([first, *map(" ".join, others)]))
    factors = [f"{stop.label} {times(stop.factor)}" for stop in settings]
    factors += [f"“{each.effect.label}” {times(each.factor)}" for each in whole[:_MOST_NAMED]]
    factors += [f"{len(whole) - _MOST_NAMED} more"] * (len(whole) > _MOST_NAMED)
    reason = f"at {times(scene.time.effective_scale)}" + f": {', '.join(factors)}" * bool(factors)
    if stopped := [e.effect.target for e in applying if e.effect.target and not e.factor]:
        reason += f"; frozen by effects of their own: {names_of(scene.world, stopped)}"
    return Status("running", reason)


def _why_frozen(world: World, live: LiveEffect) -> str:
    effect, owner = live.effect, live.owner(world)
    if effect.duration is not None:
        until = f"for {effect.duration:.2f} s more"
    else:
        until = "until it is released" if owner is None else f"while {name_of(world, owner)} lives"
    spared = f", except for {names_of(world, effect.exclude)}" if effect.exclude else ""
    return f"by “{effect.label}” {until}{spared}"
