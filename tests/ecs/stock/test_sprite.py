import numpy as np
import pytest

import ecs
from ecs import Image, Phase, Position, Scene, Sprite, Velocity, drawn_position, teleport
from tests.ecs.rig import STEP, Rig

DOT = Image("dot", np.full((2, 2, 4), 255, np.uint8))


@pytest.fixture
def rig():
    return Rig(ecs.remember_poses, ecs.move, ecs.draw_sprites)


def spawn(rig, x=0, speed=60):
    return rig.world.spawn(Position(x, 0), Velocity(speed, 0), Sprite(DOT))


def drawn(rig, frames):
    """Where the one sprite is on the canvas, in frames of a quarter of a step."""
    xs = []
    for _ in range(frames):
        rig.run(1, STEP / 4)
        xs += [x - 640 for item in rig.app.canvas.items() for x in item.x.tolist()]
    return xs


def test_a_sprite_is_drawn_between_its_last_two_steps(rig):
    entity = spawn(rig)
    followed = rig.watch(lambda tick: drawn_position(tick, entity)[0], phase=Phase.RENDER)
    expected = [0, 0, 0, 0, 0.25, 0.5, 0.75, 1, 1.25]
    assert drawn(rig, 9) == pytest.approx(expected)
    assert followed == pytest.approx(expected)


@pytest.mark.parametrize("in_a_step", [False, True])
def test_a_spawn_is_never_drawn_on_its_way_from_elsewhere(rig, in_a_step):
    if in_a_step:
        rig.on_step(2, lambda tick: spawn(rig, 300, speed=0))
    drawn(rig, 6)
    if not in_a_step:
        spawn(rig, 300, speed=0)
    assert set(drawn(rig, 8)) == {300}


@pytest.mark.parametrize("in_a_step", [False, True])
def test_a_teleport_is_never_drawn_in_between(rig, in_a_step):
    entity = spawn(rig, speed=0)
    if in_a_step:
        rig.on_step(2, lambda tick: teleport(tick.world, entity, 300, 0))
    xs = drawn(rig, 6)
    if not in_a_step:
        teleport(rig.world, entity, 300, 0)
    assert set(xs + drawn(rig, 8)) == {0, 300}


def test_many_teleport_at_once_with_or_without_sprites(rig):
    ids = [spawn(rig), rig.world.spawn(Position())]
    teleport(rig.world, ids, [1, 2], 3)
    positions = rig.world.read(ids, Position)
    assert (positions.x.tolist(), positions.y.tolist()) == ([1, 2], [3, 3])


def hit_stop(rig):
    return rig.time.freeze_for(9).release


def time_stop(rig):
    return rig.time.freeze_for(9, exclude=[rig.world.spawn()]).release


def pause(rig):
    return rig.time.pause().release


def cover(rig):
    rig.app.push(Scene())
    return rig.app.pop


def hit_stop_under_a_cover(rig):
    rig.app.push(Scene())
    thaw = hit_stop(rig)
    return lambda: (thaw(), rig.app.pop())


def reset(rig):
    rig.app.reset()
    return lambda: None


@pytest.mark.parametrize("frames_before", [5, 6, 7, 8])
@pytest.mark.parametrize("in_a_step", [False, True])
@pytest.mark.parametrize("stop", [hit_stop, time_stop, pause, cover, hit_stop_under_a_cover, reset])
def test_nothing_is_drawn_moving_backwards_round_a_stop(rig, stop, in_a_step, frames_before):
    spawn(rig)
    ends = []
    xs = drawn(rig, frames_before)
    if in_a_step:
        rig.add(lambda tick: ends or ends.append(stop(rig)))
    else:
        ends.append(stop(rig))
    xs += drawn(rig, 6)
    ends[0]()
    xs += drawn(rig, 12)
    assert xs == sorted(xs)
    assert xs[-1] > xs[-2]


def test_a_hit_stop_shows_the_step_of_the_hit(rig):
    spawn(rig)
    rig.on_step(2, lambda tick: tick.time.freeze_for(9))
    assert drawn(rig, 12)[7:] == [2] * 5
