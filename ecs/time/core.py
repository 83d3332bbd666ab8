"""The state of a scene's time, and the scales that are resolved from it."""

from dataclasses import replace
from itertools import islice

from ecs.time.effect import TimeEffect
from ecs.time.effect_index import EffectIndex
from ecs.time.pauses import Pauses
from ecs.time.scales import STOPPED, Scales
from ecs.time.stacking import SHORT_CHAIN, Rules, children_of_group, own_factors, product, winners
from ecs.time.totals import Totals
from ecs.world import World


class TimeCore:
    """`scene.time.core`, which is for the engine's packages and not for games."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.effect_index = EffectIndex(world)
        self.totals = world.add_resource(Totals())
        self.limits: dict[str, tuple[float, float]] = {}
        self.pauses = Pauses(world)
        self.scale = 1.0
        # Two caches, so that reading the scene's scale does not resolve every entity's effects.
        self._scene_scales = self._full_scales = STOPPED
        self._scene_inputs: tuple[float, ...] = ()
        self._full_inputs: tuple[Scales, int, int] | None = None
        self._group_children: list[bytes] = []
        # A frame asks for the scales many times, and in most of them there is no effect at all.
        self._plain_scales = STOPPED
        self._plain_inputs: tuple[float, float, int] | None = None
        self._touched = world.core.touched
        # The app and the TimeSystem keep these current.
        self.speed = 1.0
        self.step = 0.0
        self.alpha = 1.0
        self.paused_this_frame: bool | None = None

    @property
    def paused(self) -> bool:
        return bool(self.pauses) if self.paused_this_frame is None else self.paused_this_frame

    def effects(self) -> dict[int, TimeEffect]:
        """The live effects, by the entity that holds each, oldest first."""
        self.effect_index.refresh()
        return dict(self.effect_index.effects)

    def scales(self) -> Scales:
        """The full scales, including effects on single entities, for steps and frames."""
        effect_index = self.effect_index
        if (
            not (effect_index.effects or self._touched)
            and self.paused_this_frame is False
            and self._plain_inputs == (self.speed, self.scale, effect_index.version)
        ):
            return self._plain_scales
        if (scales := self.scene_scales()) is STOPPED:
            return scales
        if not effect_index.has_entity_effects:
            self._plain_scales = scales
            self._plain_inputs = self.speed, self.scale, effect_index.version
            return scales
        if self._current_inputs() != self._full_inputs:
            own = own_factors(self.world, winners(self.effect_index.effects.values(), self.limits))
            self._full_scales = replace(scales, rules=replace(scales.rules, own=own))
            self._full_inputs = self._current_inputs()
        return self._full_scales

    def _current_inputs(self) -> tuple[Scales, int, int]:
        return self._scene_scales, self.world.core.hierarchy.changes, self.effect_index.version

    def own_factor(self, entity: int) -> float:
        """The product of the effects on an entity and its ancestors.

        If the full scales are out of date, a short chain is cheaper to walk than to rebuild them.
        """
        if not (self.effect_index.has_entity_effects and self.world.exists(entity)):
            return 1.0
        if self._current_inputs() != self._full_inputs:
            chain = [entity, *islice(self.world.core.hierarchy.ancestors(entity), SHORT_CHAIN)]
            if len(chain) <= SHORT_CHAIN:
                if len(targets := self.effect_index.targeted(chain)) == 1:
                    return self.effect_index.channels(targets[0]).stack((), self.limits).common
                winning = winners(self.effect_index.on_entities(targets), self.limits)
                return product(factor for _, factor in winning)
        return self.scales().rules.own.get(entity, 1.0)

    def scene_scales(self) -> Scales:
        """The scales without effects on single entities, which cannot change the step rate."""
        if self.paused:
            return STOPPED
        effect_index, world, rules = self.effect_index, self.world, self._scene_scales.rules
        effect_index.refresh()
        inputs = self.speed, self.scale, world.core.hierarchy.changes, effect_index.scene_version
        is_stale = inputs != self._scene_inputs
        if is_stale or (rules.groups and self._group_children != self._find_group_children(rules)):
            channels = effect_index.channels().stack(inputs[:2], self.limits)
            rules = Rules.of(world, [channels.common], channels.selective)
            self._scene_inputs, self._group_children = inputs, self._find_group_children(rules)
        elif not rules.groups:
            return self._scene_scales
        # Group membership can change the pace even when no effect has changed.
        if (scales := Scales.of(rules, world.core.storage)) != self._scene_scales:
            self._scene_scales = scales
        return self._scene_scales

    def _find_group_children(self, rules: Rules) -> list[bytes]:
        return [children_of_group(self.world, group).tobytes() for group in rules.groups]
