"""A scene's time: the calls that make effects and pauses, and the readings."""

import operator
import sys
from collections.abc import Iterable
from pathlib import PurePath
from typing import TypedDict, Unpack

from ecs._util.checks import non_negative, positive
from ecs._util.clock import Clock
from ecs._util.sharing import shared
from ecs.time.core import TimeCore
from ecs.time.effect import TimeEffect, TimeScale
from ecs.time.explain import Factor, effect_factors
from ecs.time.handle import Handle
from ecs.time.scales import MAX_SCALE, signature_of
from ecs.time.stacking import NO_MATCHES, product, winners
from ecs.time.zones import zones_around
from ecs.world import World


class _Naming(TypedDict, total=False):
    key: str | None
    label: str | None
    clock: Clock | None


class _EntityOptions(_Naming, total=False):
    owner: int | None


class _FreezeOptions(_Naming, total=False):
    exclude: Iterable[int | type]


class _SceneOptions(_EntityOptions, _FreezeOptions, total=False):
    pass


@shared
class SceneTime:
    """Slow motion, hit-stop and pause for one scene, as `scene.time` and `tick.time`.

    Effects multiply. The scale is derived from the live ones, so there is never a value to restore.

    Example:
        ```python
        from ecs import Scene

        time = Scene().time
        with time.scale_by(0.5), time.scale_by(0.5):
            assert time.effective_scale == 0.25
        assert time.effective_scale == 1
        ```
    """

    def __init__(self, world: World) -> None:
        self.core = TimeCore(world)

    # Effects

    def scale_by(
        self, factor: float, duration: float | None = None, **options: Unpack[_SceneOptions]
    ) -> Handle:
        """Scale the scene, for `duration` or until released.

        Example:
            ```python
            from ecs import Scene

            scene = Scene()
            player, enemy = scene.world.spawn(), scene.world.spawn()
            scene.time.scale_by(0.25, duration=3, exclude=[player])
            assert (scene.time.scale_for(player), scene.time.scale_for(enemy)) == (1, 0.25)
            ```
        """
        if factor == 0:
            raise ValueError("factor must be above 0; to stop time, use freeze_for or freeze")
        return self._start(TimeEffect(factor, duration, **options))

    def freeze_for(self, duration: float, **options: Unpack[_SceneOptions]) -> Handle:
        """Stop the scene: a hit-stop. Freezes overlap, and never add up.

        Example:
            ```python
            from ecs import App, Scene

            app, scene = App(), Scene()
            app.push(scene)
            scene.time.freeze_for(0.08)
            assert scene.time.is_frozen
            app.frame(0.1)
            assert not scene.time.is_frozen
            ```
        """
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
        """Scale one entity and its descendants.

        Example:
            ```python
            from ecs import Scene

            scene = Scene()
            boss = scene.world.spawn()
            scene.time.scale_entity_by(boss, 0.5, key="chill")
            scene.time.scale_entity_by(boss, 0.8, key="chill")  # the newest with this key wins
            assert scene.time.scale_for(boss) == 0.8
            ```
        """
        if factor == 0:
            raise ValueError("factor must be above 0; to stop an entity, use freeze_entity_for")
        target = _entity("entity", entity)
        return self._start(TimeEffect(factor, duration, target=target, **options))

    def freeze_entity_for(
        self, entity: int, duration: float, **options: Unpack[_EntityOptions]
    ) -> Handle:
        """Stop one entity and its descendants: its own hit-stop, or a stun."""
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
        self.core.limits[key] = limits
        self.core.effect_index.invalidate_scales()

    @property
    def scale(self) -> float:
        """The scene's own setting, such as a level's pace. Effects never write it."""
        return self.core.scale

    @scale.setter
    def scale(self, scale: float) -> None:
        self.core.scale = non_negative("scale", scale)

    # Pause

    def pause(self, owner: int | None = None) -> Handle:
        """Pause from the next frame, until the handle is released or `owner` is despawned.

        Example:
            ```python
            from ecs import Scene

            time = Scene().time
            pause = time.pause()
            assert time.paused
            pause.release()
            assert not time.paused
            ```
        """
        owner = None if owner is None else operator.index(owner)
        caller = sys._getframe(1)
        place = f"{PurePath(caller.f_code.co_filename).name}:{caller.f_lineno}"
        origin = f"the game, in {caller.f_code.co_name} ({place})"
        return Handle(self.core.pauses, self.core.pauses.start(owner, origin))

    def resume(self) -> None:
        """Release every pause."""
        self.core.pauses.end_all()

    @property
    def paused(self) -> bool:
        """Whether this frame is paused or, between frames, whether the next will be."""
        return self.core.paused

    # Readings

    @property
    def effective_scale(self) -> float:
        """`app.speed`, `scale` and the winner of each scene channel, multiplied; 0 if paused."""
        if (core := self.core).paused:
            return 0.0
        core.effect_index.refresh()
        channels = core.effect_index.channels().stack((core.speed, core.scale), core.limits)
        return min(product([channels.common, channels.excluding]), MAX_SCALE)

    @property
    def is_frozen(self) -> bool:
        """Whether `effective_scale` is 0, as it also is in a pause."""
        return self.effective_scale == 0

    def scale_for(self, entity: int) -> float:
        """One entity's scale, with its exclusions, effects and zones but not its `TimeScale`."""
        entity, scales = _entity("entity", entity), self.core.scene_scales()
        signature, rules = signature_of(self.core.world.core.storage, entity), scales.rules
        level, grouped = scales.for_archetype(signature, rules.matches.get(entity, NO_MATCHES))
        zoned = product(zone.factor for zone in zones_around(self.core.world, entity))
        return level.scale * min(grouped * self.core.own_factor(entity) * zoned, MAX_SCALE)

    @property
    def active_labels(self) -> list[str]:
        """Every live effect, masked or not, oldest first."""
        return [str(effect.label) for effect in self.core.effects().values()]

    @property
    def elapsed(self) -> float:
        """Scaled seconds, counted by frame."""
        return self.core.totals.elapsed

    @property
    def fixed_elapsed(self) -> float:
        """Scaled seconds, counted by step, including the step now running."""
        return self.core.totals.scaled_steps * self.core.step

    @property
    def raw_elapsed(self) -> float:
        """Unscaled seconds, counted by frame. They run on in a pause."""
        return self.core.totals.raw_elapsed

    @property
    def steps(self) -> int:
        """How many steps have run, including the one now running."""
        return self.core.totals.steps

    @property
    def alpha(self) -> float:
        """The interpolation factor between the last two steps. It is 1 while no steps run."""
        return self.core.alpha if self.core.scene_scales().pace else 1.0

    def explain(self, entity: int | None = None) -> list[Factor]:
        """Every factor behind an entity's dt, or the scene's, and the effects that miss it.

        Example:
            ```python
            from ecs import Scene

            time = Scene().time
            time.scale_by(0.5, label="focus")
            factors = {each.label: each.factor for each in time.explain()}
            assert factors == {"app.speed": 1, "scene.time.scale": 1, "focus": 0.5}
            ```
        """
        effects, world = list(self.core.effects().values()), self.core.world
        factors = [
            Factor("app.speed", self.core.speed),
            Factor("scene.time.scale", self.core.scale),
        ]
        factors += [Factor("pause", 0.0)] * self.paused
        factors += effect_factors(world, effects, winners(effects, self.core.limits), entity)
        if entity is not None:
            factors += (
                Factor(z.label, z.factor, group=z.only) for z in zones_around(world, entity)
            )
            if own := world.try_get(entity, TimeScale):
                factors.append(Factor("TimeScale", own.factor))
        return factors

    def _start(self, effect: TimeEffect) -> Handle:
        return Handle(self.core.effect_index, self.core.effect_index.start(effect))


def _entity(name: str, entity: int | None) -> int:
    if entity is None:
        raise ValueError(f"{name} must be an entity, not None")
    return operator.index(entity)


def _group(group: type) -> type:
    if not isinstance(group, type):
        raise TypeError(f"group must be a component type, not {group!r}")
    return group
