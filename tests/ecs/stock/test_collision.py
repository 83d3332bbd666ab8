import numpy as np
import pytest

from ecs import Collider, Collisions, Position, TimeScale, Velocity, detect_collisions, move
from tests.ecs.rig import Rig


@pytest.fixture
def rig():
    return recording_rig()


def recording_rig():
    rig = Rig(detect_collisions, move)
    rig.touches = []

    def record(tick):
        for hits in tick.read(Collisions):
            rig.touches += zip(hits.a.tolist(), hits.b.tolist(), hits.t.tolist(), strict=True)

    rig.add(record)
    return rig


def pairs(rig):
    return sorted((a, b) for a, b, _ in rig.touches)


def test_a_fast_shot_tunnels_through_nothing_and_hits_the_nearest_first(rig):
    far, near = (rig.world.spawn(Position(x, 0), Collider()) for x in (802, 202))
    rig.world.spawn(Position(500, 2.1), Collider())
    shot = rig.world.spawn(Position(), Velocity(60_000, 0), Collider(layer=2, hits=1))
    rig.run(2)
    assert rig.touches == [(shot, near, pytest.approx(0.2)), (shot, far, pytest.approx(0.8))]


def test_both_bodies_are_swept(rig):
    shot = rig.world.spawn(Position(-50, 0), Velocity(6000, 0), Collider(layer=2, hits=1))
    meets = rig.world.spawn(Position(0, -50), Velocity(0, 6000), Collider())
    rig.world.spawn(Position(20, 0), Velocity(0, 6000), Collider())
    rig.run()
    assert pairs(rig) == [(shot, meets)]


def test_masks_choose_who_hits_whom_and_nothing_hits_itself(rig):
    a, b, c, _ = (
        rig.world.spawn(Position(), Collider(layer=layer, hits=hits))
        for layer, hits in [(1, 1 | 2), (2, 4), (4 | 1, 0), (8, 16)]
    )
    rig.run()
    assert pairs(rig) == [(a, b), (a, c), (b, c)]
    assert {t for _, _, t in rig.touches} == {0}


def test_in_a_time_stop_only_what_moves_collides(rig):
    player, a, b = rig.world.spawn_batch(3, Position(), Collider(hits=1)).tolist()
    rig.world.spawn(Position(-50, 0), Velocity(6000, 0), Collider(hits=1))
    rig.time.freeze_for(9, exclude=[player])
    rig.run()
    assert pairs(rig) == [(player, a), (player, b), (a, player), (b, player)]


def test_a_stopped_crowd_does_not_hide_the_player_from_a_collider(rig):
    seeker = rig.world.spawn(Position(), Collider(layer=2, hits=1))
    rig.world.spawn_batch(200, Position(), Collider())
    player = rig.world.spawn(Position(-50, 0), Velocity(6000, 0), Collider())
    rig.time.freeze_for(9, exclude=[player])
    rig.run()
    assert pairs(rig) == [(seeker, player)]


def test_no_collision_is_reported_while_paused(rig):
    rig.world.spawn_batch(2, Position(), Collider(hits=1))
    with rig.time.pause():
        rig.run(3)
    assert rig.touches == []
    rig.run()
    assert len(rig.touches) == 2


def test_a_blast_touches_all_of_a_crowd(rig):
    crowd = rig.world.spawn_batch(500, Position.columns(x=range(0, 5000, 10), y=0), Collider())
    dart, blast, other = (
        rig.world.spawn(Position(), Collider(radius, layer=2, hits=1)) for radius in (1, 5000, 1)
    )
    rig.run()
    first = crowd[0]
    assert pairs(rig) == [(dart, first), *((blast, each) for each in crowd), (other, first)]


@pytest.mark.parametrize("seed", range(12))
def test_the_same_touches_come_in_the_same_order_with_and_without_numba(monkeypatch, seed):
    pytest.importorskip("numba")

    def touches(numba):
        monkeypatch.setenv("HITSTOP_NUMBA", numba)
        rig, random = recording_rig(), np.random.default_rng(seed)
        side = (2000, 400, 30)[seed % 3]  # the last is a pile, whose touches are rationed
        for count, moves, scaled in [(300, True, False), (40, False, False), (60, True, seed % 2)]:
            x, y, speed_x, speed_y = random.uniform(-side, side, (4, count))
            layer, hits = random.choice([0, 1, 2, 5, -8], (2, count))
            radius = random.choice([0, 4, 12, 300], count, p=[0.1, 0.45, 0.44, 0.01])
            rig.world.spawn_batch(
                count,
                Position.columns(x=x, y=y),
                Collider.columns(radius=radius, layer=layer, hits=hits),
                *[Velocity.columns(x=speed_x, y=speed_y)] * moves,
                *[TimeScale.columns(factor=random.choice([0, 0.5, 1], count))] * scaled,
            )
        rig.run(2)
        return rig.touches

    assert touches("1") == touches("0") != []


def test_a_kept_event_is_not_changed_by_later_steps(rig):
    kept = rig.watch(lambda tick: tick.read(Collisions))
    a, b = rig.world.spawn_batch(2, Position(), Collider(hits=1)).tolist()
    rig.run()
    rig.world.despawn(a)
    rig.world.spawn_batch(2, Position(50, 0), Velocity(9, 0), Collider(hits=1))
    rig.run()
    [first], _ = kept
    assert (first.a.tolist(), first.b.tolist(), first.t.tolist()) == ([a, b], [b, a], [0, 0])


def test_every_touch_is_reported_as_a_world_grows(rig):
    for count in (2, 3000):
        x = np.arange(count) * 1.5  # each touches the next
        row = rig.world.spawn_batch(count, Position.columns(x=x, y=count * 9), Collider(hits=1))
        rig.touches.clear()
        rig.run()
        assert len(rig.touches) == 2 * (count - 1)
        rig.world.despawn_batch(row)
