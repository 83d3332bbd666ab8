"""The state of a scene's time, and the scales that are resolved from it."""

from dataclasses import replace
from itertools import islice

from ecs.time.effect import TimeEffect
from ecs.time.effect_index import EffectIndex
from ecs.time.pauses import Pauses
from ecs.time.scales import STOPPED, Scales
from ecs.time.stacking import Rules, heirs, own_factors, product, winners
from ecs.time.totals import Totals
from ecs.world import World

_SHORT_LINE = 16  # an entity and its ancestors


class TimeCore:
    """`scene.time.core`, which is for the engine's packages and not for games."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.effect_index = EffectIndex(world)
        self.totals = world.add_resource(Totals())
        self.limits: dict[str, tuple[float, float]] = {}
        self.pauses = Pauses(world)
        self.scale = 1.0
        # Two stages, so that a reading does not pay for every effect on some other entity.
        self._of_scene = self._of_all = STOPPED
        self._scene_inputs: tuple[float, ...] = ()
        self._all_inputs: tuple[Scales, int, int] | None = None
        self._heirs: list[bytes] = []
        # The app and the TimeSystem keep these current.
        self.speed = 1.0
        self.step = 0.0
        self.alpha = 1.0
        self.paused_this_frame: bool | None = None

    @property
    def paused(self) -> bool:
        return bool(self.pauses) if self.paused_this_frame is None else self.paused_this_frame

    def effects(self) -> dict[int, TimeEffect]:
        """By the entity that holds each, oldest first."""
        self.effect_index.refresh()
        return dict(self.effect_index.effects)

    def scales(self) -> Scales:
        """With the effects on single entities, as steps and frames need them."""
        if (scales := self.scene_scales()) is STOPPED or not self.effect_index.has_entity_effects:
            return scales
        if self._inputs_of_all() != self._all_inputs:
            own = own_factors(self.world, winners(self.effect_index.effects.values(), self.limits))
            self._of_all = replace(scales, rules=replace(scales.rules, own=own))
            self._all_inputs = self._inputs_of_all()
        return self._of_all

    def _inputs_of_all(self) -> tuple[Scales, int, int]:
        return self._of_scene, self.world.core.hierarchy.changes, self.effect_index.version

    def own_factor(self, entity: int) -> float:
        """From the entity's own line, if that is short and the factors of all are out of date."""
        if not (self.effect_index.has_entity_effects and self.world.exists(entity)):
            return 1.0
        if self._inputs_of_all() != self._all_inputs:
            line = [entity, *islice(self.world.core.hierarchy.ancestors(entity), _SHORT_LINE)]
            if len(line) <= _SHORT_LINE:
                winning = winners(self.effect_index.on_entities(line), self.limits)
                return product(factor for _, factor in winning)
        return self.scales().rules.own.get(entity, 1.0)

    def scene_scales(self) -> Scales:
        """Without the effects on single entities, which change neither the pace nor the scene."""
        if self.paused:
            return STOPPED
        effect_index, world, rules = self.effect_index, self.world, self._of_scene.rules
        effect_index.refresh()
        inputs = self.speed, self.scale, world.core.hierarchy.changes, effect_index.scene_version
        is_stale = inputs != self._scene_inputs
        if is_stale or (rules.groups and self._heirs != self._heirs_under(rules)):
            rules = Rules.of(world, inputs[:2], winners(effect_index.on_scene(), self.limits))
            self._scene_inputs, self._heirs = inputs, self._heirs_under(rules)
        elif not rules.groups:
            return self._of_scene
        # Who is in a group changes with no effect changing, and the pace may follow.
        if (scales := Scales.of(rules, world.core.storage)) != self._of_scene:
            self._of_scene = scales
        return self._of_scene

    def _heirs_under(self, rules: Rules) -> list[bytes]:
        return [heirs(self.world, group).tobytes() for group in rules.groups]
