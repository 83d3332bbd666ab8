"""Adds sequences to a scene."""

import copy
import weakref
from functools import partial

from ecs._util.arrays import Ids
from ecs._util.stored_names import stored_as
from ecs.app import Plugin, Scene
from ecs.stock.sequence.instruction import Cursor
from ecs.stock.sequence.running import run_raw_sequences, run_sequences
from ecs.stock.sequence.sequence import Sequence
from ecs.stock.watching import prepare_each
from ecs.time import Clock, TimeEffect
from ecs.world import Component, World

_BEFORE_MOTION = -900


class SequencePlugin(Plugin):
    """Runs each `Sequence`, after the game's own systems."""

    def build(self, scene: Scene) -> None:
        world = scene.world
        scene.add_system(run_sequences, priority=_BEFORE_MOTION)
        scene.add_system(run_raw_sequences, priority=_BEFORE_MOTION)
        world.on_remove(Sequence, partial(_end, weakref.proxy(world)))
        prepare_each(world, Sequence, _begin)


@stored_as("ecs.stock.sequence.SequenceFreeze")
class SequenceFreeze(Component):
    """On the child that carries the freeze of its parent's sequence."""


def _begin(world: World, ids: Ids) -> None:
    for entity in ids.tolist():
        sequence = world.get(entity, Sequence)
        if sequence.cursor is not None:  # one that is used again, such as a constant, starts afresh
            fresh, was_done = copy.copy(sequence), sequence.done
            fresh.cursor = None
            fresh.skipping = fresh.cancelled = fresh.done = False
            world.add(entity, fresh)
            sequence.done = was_done  # it may still be running elsewhere
            continue
        sequence.cursor = Cursor()
        if sequence.freeze:
            # Sparing its entity keeps the steps running. With one key for all, the newest
            # cutscene interrupts the others, where each would otherwise freeze the other for good.
            spared = [*sequence.exclude, *[entity] * (sequence.clock is Clock.SIM)]
            effect = TimeEffect(0, key="sequence", label=sequence.name or None, exclude=spared)
            world.spawn(SequenceFreeze(), effect, parent=entity)


def _end(world: World, ids: Ids) -> None:
    for entity in ids.tolist():
        world.get(entity, Sequence).done = True
        for child in world.children(entity):
            if world.has(child, SequenceFreeze):
                world.despawn(child)
