import pytest

from ecs import Clock, Component, Factor, Lifetime, Position, TimeEffect, Velocity, expire, move
from tests.ecs.rig import STEP, Rig


class Shot(Component):
    pass


class Friend:
    pass


def test_a_group_effect_reaches_members_old_and_new_and_their_children_once():
    rig = Rig()
    old, other = rig.world.spawn(Shot()), rig.world.spawn()
    rig.time.scale_group_by(Shot, 0.5, label="syrup")
    new = rig.world.spawn(Shot(), parent=old)
    child = rig.world.spawn(parent=new)
    assert list(map(rig.time.scale_for, (old, new, child, other))) == [0.5, 0.5, 0.5, 1]
    assert rig.time.explain(child)[2:] == [Factor("syrup", 0.5, group=Shot)]
    for entity in old, new:
        rig.world.remove(entity, Shot)
    assert rig.time.scale_for(child) == 1


def test_a_group_can_be_stunned_on_the_sim_clock():
    rig = Rig(move)
    shot = rig.world.spawn(Shot(), Position(), Velocity(60, 0))
    rig.time.freeze_group_for(Shot, 3 * STEP, clock=Clock.SIM)
    rig.run(5)
    assert rig.world.get(shot, Position).x == 2


def test_an_excluded_group_sets_the_pace_only_while_it_has_members():
    rig = Rig()
    rig.world.spawn(TimeEffect(0, exclude=[Friend], label="stop"))
    assert rig.run() == [0]
    friend = rig.world.spawn(Friend())
    assert rig.time.explain(friend)[2:] == [Factor("stop", 0, status="excluded", group=Friend)]
    rig.on_step(2, lambda tick: tick.world.despawn(friend))
    assert rig.run(2, dt=0.1) == [2, 0]


def test_a_shot_fired_in_a_time_stop_flies_at_once_and_the_stop_times_itself():
    rig = Rig()
    rig.on_step(1, lambda tick: tick.world.spawn(Shot(), Position(), Velocity(60, 0)))
    for each in move, expire:
        rig.scene.add_system(each)
    rig.world.spawn(Position(), Velocity(60, 0))
    rig.world.spawn(Friend(), Lifetime(4 * STEP), TimeEffect(0, exclude=[Friend, Shot]))
    rig.run(5)
    assert sorted(rig.world.gather(Position)[Position].x) == [1, 5]


def test_the_first_of_an_excluded_group_takes_no_more_than_a_step():
    rig = Rig()
    rig.time.scale_by(0.25, exclude=[Shot])
    seen = rig.watch(lambda tick: tick.dt_for(tick.world.spawn(Shot())))
    rig.run(5)
    assert seen == [STEP, STEP]


def test_groups_count_in_the_digest():
    rigs = Rig(), Rig()
    for rig, group in zip(rigs, (Shot, Friend), strict=True):
        rig.time.scale_by(0.5, exclude=[group])
    assert rigs[0].world.digest() != rigs[1].world.digest()


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda time: time.scale_group_by(1, 0.5), TypeError, "group must be a component type"),
        (lambda time: time.scale_group_by(Shot, 0), ValueError, "freeze_group_for"),
        (lambda time: time.freeze_group_for(Shot, -1), ValueError, "duration"),
        (lambda time: time.scale_by(2, exclude=Shot), TypeError, "list of entities or types"),
        (lambda time: time.scale_by(2, exclude=[Shot()]), TypeError, "or a component type"),
    ],
)
def test_misuse_is_named_and_changes_nothing(call, error, words):
    rig = Rig()
    with pytest.raises(error, match=words):
        call(rig.time)
    assert rig.time.active_labels == []
