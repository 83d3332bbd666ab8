import numpy as np
import pytest

from ecs import (
    Clock,
    Component,
    Factor,
    Lifetime,
    Phase,
    Position,
    TimeScale,
    TimeZone,
    Velocity,
    expire,
    move,
)
from ecs.spatial import vectorised
from tests.ecs.rig import STEP, Rig


class Shot(Component):
    pass


def dts(tick, *kinds):
    return [dt for batch in tick.batches(*kinds) for dt in batch.dt.tolist()]


def test_overlapping_zones_multiply():
    rig = Rig(move)
    for x in 0, 10:
        rig.world.spawn(Position(x, 0), TimeZone(0.5, radius=10))
    ids = rig.world.spawn_batch(4, Position.columns(x=[5, -10, 20, 20.01]), Velocity(0, 60))
    rig.run()
    assert rig.world.read(ids, Position).y.tolist() == [0.25, 0.5, 0.5, 1]


def test_a_zone_may_take_only_one_group_and_explain_names_both():
    rig = Rig()
    rig.world.spawn(Position(), TimeZone(0.25, 5, only=Shot, label="amber"))
    shot, rock = rig.world.spawn(Position(), Shot()), rig.world.spawn(Position())
    seen = rig.watch(lambda tick: (tick.dt_for(shot), tick.dt_for(rock)))
    rig.run()
    assert seen == [(STEP / 4, STEP)]
    assert rig.time.explain(shot)[2:] == [Factor("amber", 0.25, group=Shot)]
    assert rig.time.explain(rock)[2:] == []


def test_a_zone_follows_its_parent_and_spares_it():
    rig = Rig(expire)
    ship, rock = rig.world.spawn(Position(100, 0)), rig.world.spawn(Position())
    zone = rig.world.spawn(TimeZone(0, 5), Lifetime(2 * STEP), parent=ship)
    turret = rig.world.spawn(parent=rock)
    assert rig.time.scale_for(rock) == 1
    rig.world.get(ship, Position).x = 0
    assert list(map(rig.time.scale_for, (ship, zone, rock, turret))) == [1, 1, 0, 0]
    rig.run(2)
    assert rig.time.scale_for(rock) == 1


def test_an_entity_has_one_dt_for_a_whole_step_though_it_leaves_the_zone_and_its_table():
    rig = Rig(move)
    rig.world.spawn(Position(), TimeZone(0.5, 1))
    shot = rig.world.spawn(Position(), Velocity(600, 0))
    rig.on_step(1, lambda tick: tick.world.add(shot, Shot()))
    rig.on_step(1, lambda tick: tick.world.spawn(Position(), Velocity(), Shot()))
    seen = rig.watch(lambda tick: dts(tick, Shot))
    rig.run(2)
    assert seen == [[STEP / 2, STEP], [STEP, STEP / 2]]


def test_zones_reach_systems_outside_steps_and_multiply_with_all_else():
    rig = Rig()
    zone = TimeZone(0.5, 1)
    rig.world.spawn(Position(), zone)
    rig.time.scale_entity_by(rig.world.spawn(Position(), Shot(), TimeScale(0.5)), 0.5)
    seen = rig.watch(lambda tick: dts(tick, Shot), phase=Phase.UPDATE)
    rig.run(dt=0.08)
    zone.factor = 1e308
    rig.run(dt=0.08)
    assert seen == [[0.01], [0.08 * 64]]


def test_a_stop_holds_among_zones_of_any_size_of_factor():
    rig = Rig()
    for factor in 1e308, 1e308, 0:
        rig.world.spawn(Position(), TimeZone(factor, 9 if factor else 1))
    rig.world.spawn_batch(2, Position.columns(x=[0, 5]), Shot())
    seen = rig.watch(lambda tick: tick.gather(Shot).dt.tolist())
    rig.run()
    assert seen == [[0, 64 * STEP]]


def test_a_zone_that_catches_nothing_makes_no_array_of_dts():
    rig = Rig()
    rig.world.spawn(Position(), TimeZone(0.5, 9, only=Shot))
    rig.world.spawn_batch(3, Position(), Velocity())
    seen = rig.watch(lambda tick: [batch.dt.strides for batch in tick.batches(Velocity)])
    rig.run()
    assert seen == [[(0,)]]


def test_the_kernel_and_its_twin_agree_to_the_bit():
    pytest.importorskip("numba")
    from ecs.spatial import compiled

    random = np.random.default_rng(1)
    x, y = random.uniform(-1, 1, (2, 2500))
    x[:2] = np.nan, np.inf
    discs = random.uniform(0, 1, (9, 4))
    discs[:4, 2:] = [[9, 1e100], [1, 1e100], [0.5, 0.3], [0.1, 0]]
    spared = np.array([1024, 2499, 1023, -1, -1, 2, 2, -1, 0])
    ours, twin = (each.disc_factors(x, y, discs, spared) for each in (compiled, vectorised))
    assert ours.tobytes() == twin.tobytes()
    assert len(set(ours.tolist())) > 20


@pytest.mark.parametrize(
    ("field", "value", "error"),
    [
        ("factor", -1, ValueError),
        ("radius", float("nan"), ValueError),
        ("only", Shot(), TypeError),
        ("label", 3, TypeError),
        ("raduis", 3, AttributeError),
    ],
)
def test_a_bad_field_is_refused_by_name(field, value, error):
    zone = TimeZone(0.5, 1)
    with pytest.raises(error, match=field):
        setattr(zone, field, value)
    assert zone == TimeZone(0.5, 1)


def test_a_zone_and_a_group_effect_survive_a_snapshot():
    first, second = Rig(move), Rig(move)
    first.world.spawn(Position(), TimeZone(0.5, 100, only=Shot))
    shot = first.world.spawn(Position(), Velocity(60, 0), Shot())
    first.time.scale_group_by(Shot, 0.25, 6 * STEP, clock=Clock.SIM)
    first.run(2)
    snapshot, reasons = first.scene.snapshot(), first.time.explain(shot)
    first.run(8)
    digest = first.world.digest()
    for rig in first, second:
        rig.scene.restore(snapshot)
        assert rig.time.explain(shot) == reasons
        rig.run(8)
        assert rig.world.get(shot, Position).x == 6 / 8 + 4 / 2
        assert rig.world.digest() == digest


def test_a_descendant_follows_an_ancestor_that_gains_or_loses_its_position():
    rig = Rig()
    rig.world.spawn(Position(), TimeZone(0.5, 10))
    middle = rig.world.spawn(parent=rig.world.spawn(Position()))
    leaf = rig.world.spawn(parent=middle)
    before = rig.scene.snapshot()
    scales = [rig.time.scale_for(leaf)]
    for change in (
        lambda: rig.world.add(middle, Position(50, 0)),
        lambda: rig.world.remove_batch([middle], Position),
        lambda: rig.world.add_batch([middle], Position(50, 0)),
        lambda: rig.scene.restore(before),
    ):
        change()
        scales.append(rig.time.scale_for(leaf))
    assert scales == [0.5, 1, 0.5, 1, 0.5]


def test_zones_apply_oldest_first_whatever_their_archetypes():
    rig = Rig()
    for label, extra in ("a", []), ("b", [Shot()]), ("c", []):
        rig.world.spawn(Position(), TimeZone(0.5, 5, label=label), *extra)
    inside = rig.world.spawn(Position())
    assert [factor.label for factor in rig.time.explain(inside)[2:]] == ["a", "b", "c"]
