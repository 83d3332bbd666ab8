"""Effects as components: however one comes, changes or goes, the scale follows."""

import copy

import esper
import pytest

from ecs import Clock, Position, TimeEffect, system
from tests.ecs.rig import STEP, Rig


@pytest.fixture
def rig():
    return Rig()


def test_an_ended_effect_takes_only_an_entity_that_time_made(rig):
    mine = rig.world.spawn(Position(), TimeEffect(0, 0.05))
    rig.time.freeze_for(0.05)
    rig.run(3)
    assert len(rig.world) == 1
    assert rig.world.has(mine, Position)
    assert not rig.world.has(mine, TimeEffect)


def test_removing_the_component_despawns_an_entity_that_time_made(rig):
    handle = rig.time.freeze_for(1)
    ((carrier, _),) = rig.world.each(TimeEffect)
    rig.world.remove(carrier, TimeEffect)
    assert (handle.active, len(rig.world)) == (False, 0)


def test_a_replacement_is_the_newest_of_its_channel(rig):
    first = rig.world.spawn(TimeEffect(0, key="a"))
    rig.time.scale_by(2, key="a")
    rig.world.add(first, TimeEffect(3, key="a"))
    assert (rig.time.effective_scale, rig.time.active_labels) == (3, ["a", "a"])


def test_edits_in_place_show_at_once(rig):
    effect, other = TimeEffect(0.5), rig.world.spawn()
    rig.world.spawn(effect)
    assert rig.time.effective_scale == 0.5
    effect.factor = 0
    assert rig.time.is_frozen
    effect.exclude = [other]
    assert rig.time.scale_for(other) == 1
    effect.owner = other
    assert rig.time.is_frozen
    rig.world.despawn(other)
    assert not rig.time.is_frozen


def test_an_edit_is_checked_as_a_new_effect_is():
    effect = TimeEffect(0.5, 1, clock=Clock.SIM)
    with pytest.raises(ValueError, match="clock"):
        effect.factor = 0
    with pytest.raises(AttributeError, match="facter"):
        effect.facter = 2
    assert effect.factor == 0.5


def test_the_copies_of_a_batch_are_separate_effects(rig):
    template = TimeEffect(0.5, 0.15)
    ids = rig.world.spawn_batch(3, template)
    assert rig.time.effective_scale == 0.125
    rig.world.get(ids[0], TimeEffect).duration = None
    rig.world.get(ids[1], TimeEffect).factor = 4
    assert rig.time.effective_scale == 1
    rig.run(2, 0.1)
    assert (rig.time.effective_scale, template.duration) == (0.5, 0.15)


@pytest.mark.parametrize(
    "end",
    [
        lambda entity: (esper.delete_entity(entity), esper.clear_dead_entities()),
        lambda entity: esper.delete_entity(entity, immediate=True),
        lambda entity: esper.remove_component(entity, TimeEffect),
        lambda entity: esper.add_component(entity, TimeEffect(1)),
        lambda entity: esper.clear_database(),
    ],
)
def test_esper_can_start_and_end_an_effect(rig, end):
    rig.world.activate()
    entity = esper.create_entity(TimeEffect(0))
    assert rig.run() == [0]
    end(entity)
    assert rig.run() == [1]
    rig.world.close()


def test_a_hook_may_read_time_and_end_effects_while_one_ends(rig):
    owner = rig.world.spawn()
    rig.time.freeze_for(0.05)
    held, owned = rig.time.scale_by(0.5), rig.time.freeze(owner)
    scales = []

    def end_the_rest(ids):
        held.release()
        rig.world.despawn(owner)
        scales.append(rig.time.effective_scale)

    rig.world.on_remove(TimeEffect, end_the_rest)
    rig.run(1, 0.1)
    assert (scales, owned.active, len(rig.world)) == ([1, 1, 1], False, 0)


def test_a_hook_may_renew_an_effect_that_was_about_to_end(rig):
    first, second = (rig.world.spawn(TimeEffect(0, 0.05)) for _ in range(2))
    rig.world.on_remove(
        TimeEffect, lambda ids: ids[0] == first and rig.world.add(second, TimeEffect(0.5))
    )
    rig.run(1, 0.1)
    assert rig.time.effective_scale == 0.5


def test_a_hook_may_start_an_effect_through_esper_while_one_ends(rig):
    rig.time.freeze_for(0.05)
    rig.time.scale_by(3, owner=rig.world.spawn())
    rig.time.scale_by(1)
    rig.world.on_remove(TimeEffect, lambda ids: esper.create_entity(TimeEffect(0.5)))
    rig.run(1, 0.1)
    assert rig.time.effective_scale == 1.5


@pytest.mark.parametrize("duration", [None, 0.05])
def test_an_effect_put_on_a_dying_entity_dies_with_it(rig, duration):
    entity = rig.world.spawn(Position())

    def freeze(ids):
        rig.world.add(entity, TimeEffect(0, duration))
        assert rig.time.is_frozen

    rig.world.on_remove(Position, freeze)
    rig.world.despawn(entity)
    assert rig.run(4) == [1] * 4


def test_a_copy_of_a_running_effect_keeps_the_time_that_was_left():
    rig, effect = Rig(), TimeEffect(0.5, 1.0)
    rig.world.spawn(effect)
    rig.run(2, dt=0.0625)
    kept = copy.copy(effect)
    rig.run(2, dt=0.0625)
    assert (kept.duration, effect.duration) == (0.875, 0.75)


def test_effects_that_come_and_go_in_every_step_each_last_their_own_time():
    left = []

    @system(clock=Clock.SIM)
    def stun_another(tick):
        tick.time.freeze_entity_for(tick.world.spawn(), 5 * STEP, clock=Clock.SIM)
        effects = [effect for _, (effect,) in tick.world.each(TimeEffect)]
        left.append(sorted(round(effect.duration / STEP) for effect in effects))

    Rig(stun_another).run(60)
    assert left[5:] == [[1, 2, 3, 4, 5, 5]] * 55


def test_an_effect_that_is_taken_off_keeps_the_time_that_was_left(rig):
    effect = TimeEffect(0.5, 1.0)
    entity = rig.world.spawn(effect)
    rig.time.scale_by(2, 9)
    rig.run(2, dt=0.0625)
    rig.world.remove(entity, TimeEffect)
    rig.run(2, dt=0.0625)
    assert effect.duration == 0.875
    rig.world.add(entity, effect)
    rig.run(2, dt=0.0625)
    assert effect.duration == 0.75


def test_a_hook_may_renew_an_effect_in_place_and_it_keeps_its_age(rig):
    renewed = TimeEffect(0, 0.05, key="a", label="renewed")
    rig.time.freeze_for(0.05)
    rig.world.spawn(renewed)
    rig.time.scale_by(2, key="a", label="newer")
    rig.world.on_remove(TimeEffect, lambda ids: setattr(renewed, "duration", 9))
    rig.run(1, 0.1)
    assert (rig.time.active_labels, rig.time.effective_scale) == (["renewed", "newer"], 2)


def test_an_effect_in_two_scenes_is_one_effect_to_both():
    rigs, effect = (Rig(), Rig()), TimeEffect(0.5, 0.25)
    for rig in rigs:
        rig.world.spawn(effect)
        rig.run(1, 0.0625)
    effect.factor = 0
    assert [rig.time.effective_scale for rig in rigs] == [0, 0]
    rigs[0].run(2, 0.0625)
    assert [rig.time.effective_scale for rig in rigs] == [1, 1]
