"""A scene's time: the calls that make effects and pauses, and the readings."""

import operator
import sys
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from pathlib import PurePath
from typing import TypedDict, Unpack

from ecs.checks import non_negative, positive
from ecs.time.clock import Clock, Totals
from ecs.time.effect import TimeEffect, TimeScale
from ecs.time.explain import Factor, effect_factors
from ecs.time.handle import Handle
from ecs.time.ledger import Ledger
from ecs.time.pauses import Pauses
from ecs.time.rules import NO_TIES, Rules, heirs, own_factors, product, winners
from ecs.time.scales import MAX_SCALE, STOPPED, Scales, signature_of
from ecs.time.zones import zones_around
from ecs.world import World

_SHORT_LINE = 16  # an entity and its ancestors


class _Naming(TypedDict, total=False):
    key: str | None
    label: str | None
    clock: Clock


class _EntityOptions(_Naming, total=False):
    owner: int | None


class _FreezeOptions(_Naming, total=False):
    exclude: Iterable[int | type]


class _SceneOptions(_EntityOptions, _FreezeOptions, total=False):
    pass


class SceneTime:
    """`scene.time` and `tick.time`. Nothing here needs restoring: an effect just ends."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._ledger = Ledger(world)
        self._totals = world.add_resource(Totals())
        self._limits: dict[str, tuple[float, float]] = {}
        self._pauses = Pauses(world)
        self._scale = 1.0
        # Two stages, so that a reading does not pay for every effect on some other entity.
        self._of_scene = self._of_all = STOPPED
        self._scene_inputs: tuple[float, ...] = ()
        self._all_inputs: tuple[Scales, int, int] | None = None
        self._heirs: list[bytes] = []
        # The app and the TimeSystem keep these current.
        self._speed = 1.0
        self._step = 0.0
        self._alpha = 1.0
        self._paused_this_frame: bool | None = None

    # Effects

    def scale_by(
        self, factor: float, duration: float | None = None, **options: Unpack[_SceneOptions]
    ) -> Handle:
        """Scale the scene, for `duration` or until released."""
        if factor == 0:
            raise ValueError("factor must be above 0; to stop time, use freeze_for or freeze")
        return self._start(TimeEffect(factor, duration, **options))

    def freeze_for(self, duration: float, **options: Unpack[_SceneOptions]) -> Handle:
        """Stop the scene: a hit-stop. Freezes overlap, and never add up."""
        return self._start(TimeEffect(0.0, non_negative("duration", duration), **options))

    def freeze(self, owner: int, **options: Unpack[_FreezeOptions]) -> Handle:
        """Stop the scene while `owner` lives."""
        return self._start(TimeEffect(0.0, owner=_entity("owner", owner), **options))

    def scale_entity_by(
        self,
        entity: int,
        factor: float,
        duration: float | None = None,
        **options: Unpack[_EntityOptions],
    ) -> Handle:
        """Scale one entity and its descendants."""
        if factor == 0:
            raise ValueError("factor must be above 0; to stop an entity, use freeze_entity_for")
        target = _entity("entity", entity)
        return self._start(TimeEffect(factor, duration, target=target, **options))

    def freeze_entity_for(
        self, entity: int, duration: float, **options: Unpack[_EntityOptions]
    ) -> Handle:
        """Stop one entity and its descendants. With `clock=Clock.SIM` this is a stun."""
        duration, target = non_negative("duration", duration), _entity("entity", entity)
        return self._start(TimeEffect(0.0, duration, target=target, **options))

    def scale_group_by(
        self,
        group: type,
        factor: float,
        duration: float | None = None,
        **options: Unpack[_EntityOptions],
    ) -> Handle:
        """Scale every entity that has this component, now or later, and their descendants."""
        if factor == 0:
            raise ValueError("factor must be above 0; to stop a group, use freeze_group_for")
        return self._start(TimeEffect(factor, duration, target=_group(group), **options))

    def freeze_group_for(
        self, group: type, duration: float, **options: Unpack[_EntityOptions]
    ) -> Handle:
        """Stop every entity that has this component, and their descendants."""
        duration = non_negative("duration", duration)
        return self._start(TimeEffect(0.0, duration, target=_group(group), **options))

    def limit_channel(self, key: str, low: float, high: float) -> None:
        """Clamp the winner of every channel named `key`."""
        if not isinstance(key, str):
            raise TypeError(f"key must be a string, not {key!r}")
        limits = non_negative("low", low), positive("high", high)
        if low > high:
            raise ValueError(f"low ({low}) must not be above high ({high})")
        self._limits[key] = limits
        self._ledger.outdate_scales()

    @property
    def scale(self) -> float:
        """The scene's own setting, such as a level's pace. Effects never write it."""
        return self._scale

    @scale.setter
    def scale(self, scale: float) -> None:
        self._scale = non_negative("scale", scale)

    # Pause

    def pause(self, owner: int | None = None) -> Handle:
        """Pause from the next frame, until the handle is released or `owner` is despawned."""
        owner = None if owner is None else operator.index(owner)
        caller = sys._getframe(1)
        place = f"{PurePath(caller.f_code.co_filename).name}:{caller.f_lineno}"
        origin = f"the game, in {caller.f_code.co_name} ({place})"
        return Handle(self._pauses, self._pauses.start(owner, origin))

    def resume(self) -> None:
        """Release every pause."""
        self._pauses.end_all()

    @property
    def paused(self) -> bool:
        """Whether this frame is paused or, between frames, whether the next will be."""
        if self._paused_this_frame is None:
            return bool(self._pauses)
        return self._paused_this_frame

    # Readings

    @property
    def effective_scale(self) -> float:
        """`app.speed`, `scale` and the winner of each scene channel, multiplied; 0 if paused."""
        return self._scene_scales().scene.scale

    @property
    def is_frozen(self) -> bool:
        """Whether `effective_scale` is 0, as it also is in a pause."""
        return self.effective_scale == 0

    def scale_for(self, entity: int) -> float:
        """One entity's scale, with its exclusions, effects and zones but not its `TimeScale`."""
        entity, scales = _entity("entity", entity), self._scene_scales()
        signature, rules = signature_of(self._world._storage, entity), scales.rules
        level, grouped = scales.of_sort(signature, rules.ties.get(entity, NO_TIES))
        zoned = product(zone.factor for zone in zones_around(self._world, entity))
        return level.scale * min(grouped * self._own_factor(entity) * zoned, MAX_SCALE)

    @property
    def active_labels(self) -> list[str]:
        """Every live effect, masked or not, oldest first."""
        return [str(effect.label) for effect in self._effects().values()]

    @property
    def elapsed(self) -> float:
        """Scaled seconds, counted by frame."""
        return self._totals.elapsed

    @property
    def fixed_elapsed(self) -> float:
        """Scaled seconds, counted by step, including the step now running."""
        return self._totals.scaled_steps * self._step

    @property
    def raw_elapsed(self) -> float:
        """Unscaled seconds, counted by frame. They run on in a pause."""
        return self._totals.raw_elapsed

    @property
    def steps(self) -> int:
        """How many steps have run, including the one now running."""
        return self._totals.steps

    @property
    def alpha(self) -> float:
        """How far to draw from the last step but one to the last. It is 1 while no steps run."""
        return self._alpha if self._scene_scales().pace else 1.0

    def explain(self, entity: int | None = None) -> list[Factor]:
        """Every factor behind an entity's dt, or the scene's, and the effects that miss it."""
        effects, world = list(self._effects().values()), self._world
        factors = [Factor("app.speed", self._speed), Factor("scene.time.scale", self._scale)]
        factors += [Factor("pause", 0.0)] * self.paused
        factors += effect_factors(world, effects, winners(effects, self._limits), entity)
        if entity is not None:
            factors += (
                Factor(z.label, z.factor, group=z.only) for z in zones_around(world, entity)
            )
            if own := world.try_get(entity, TimeScale):
                factors.append(Factor("TimeScale", own.factor))
        return factors

    def _start(self, effect: TimeEffect) -> Handle:
        return Handle(self._ledger, self._ledger.start(effect))

    def _effects(self) -> dict[int, TimeEffect]:
        """By the entity that holds each, oldest first."""
        self._ledger.refresh()
        return dict(self._ledger.effects)

    def _scales(self) -> Scales:
        """With the effects on single entities, as steps and frames need them."""
        if (scales := self._scene_scales()) is STOPPED or not self._ledger.has_entity_effects:
            return scales
        if self._inputs_of_all() != self._all_inputs:
            own = own_factors(self._world, winners(self._ledger.effects.values(), self._limits))
            self._of_all = replace(scales, rules=replace(scales.rules, own=own))
            self._all_inputs = self._inputs_of_all()
        return self._of_all

    def _inputs_of_all(self) -> tuple[Scales, int, int]:
        return self._of_scene, self._world._structure.family.changes, self._ledger.version

    def _own_factor(self, entity: int) -> float:
        """From the entity's own line, if that is short and the factors of all are out of date."""
        if not (self._ledger.has_entity_effects and self._world.exists(entity)):
            return 1.0
        if self._inputs_of_all() != self._all_inputs:
            line = [entity, *islice(self._world._structure.family.ancestors(entity), _SHORT_LINE)]
            if len(line) <= _SHORT_LINE:
                winning = winners(self._ledger.on_entities(line), self._limits)
                return product(factor for _, factor in winning)
        return self._scales().rules.own.get(entity, 1.0)

    def _scene_scales(self) -> Scales:
        """Without the effects on single entities, which change neither the pace nor the scene."""
        if self.paused:
            return STOPPED
        ledger, world, rules = self._ledger, self._world, self._of_scene.rules
        ledger.refresh()
        inputs = self._speed, self._scale, world._structure.family.changes, ledger.scene_version
        is_stale = inputs != self._scene_inputs
        if is_stale or (rules.groups and self._heirs != self._heirs_under(rules)):
            rules = Rules.of(world, inputs[:2], winners(ledger.on_scene(), self._limits))
            self._scene_inputs, self._heirs = inputs, self._heirs_under(rules)
        elif not rules.groups:
            return self._of_scene
        # Who is in a group changes with no effect changing, and the pace may follow.
        if (scales := Scales.of(rules, world._storage)) != self._of_scene:
            self._of_scene = scales
        return self._of_scene

    def _heirs_under(self, rules: Rules) -> list[bytes]:
        return [heirs(self._world, group).tobytes() for group in rules.groups]


def _entity(name: str, entity: int | None) -> int:
    if entity is None:
        raise ValueError(f"{name} must be an entity, not None")
    return operator.index(entity)


def _group(group: type) -> type:
    if not isinstance(group, type):
        raise TypeError(f"group must be a component type, not {group!r}")
    return group
