import numpy as np
import pygame
import pytest

import ecs
from ecs import Image, Phase, Position, Scene, Sprite, Velocity, drawn_position, teleport
from ecs.devtools.inspector.picking import entities_at
from ecs.draw.software import OffScreen
from ecs.saves import SaveFormat
from ecs.stock.camera import CameraPlugin, CameraTarget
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


class Stunned(ecs.Component):
    pass


def back_to_front(rig):
    rig.run(1)
    return [tint for item in rig.app.canvas.items() for tint in item.tint.tolist()]


@pytest.mark.parametrize("numba", "01")
def test_the_order_is_that_of_spawning_whatever_is_added_or_removed(rig, monkeypatch, numba):
    monkeypatch.setenv("HITSTOP_NUMBA", numba)
    ids = [rig.world.spawn(Position(), Sprite(DOT, tint=n, layer=n == 1)) for n in range(5)]
    rig.world.add(ids[2], Stunned())
    assert back_to_front(rig) == [0, 2, 3, 4, 1]
    rig.world.despawn(ids[0])
    rig.world.remove(ids[2], Stunned)
    assert back_to_front(rig) == [2, 3, 4, 1]


def test_sprites_that_ask_are_sorted_by_y_in_front_of_the_rest_of_their_layer(rig):
    for tint, (y, look) in enumerate(
        [(9, {}), (5, {"shift_y": -50}), (-3, {}), (5, {}), (-9, {"layer": 1})]
    ):
        rig.world.spawn(Position(0, y), Sprite(DOT, tint=tint, sort_by_y=True, **look))
    rig.world.spawn(Position(0, 99), Sprite(DOT, tint=5))
    assert back_to_front(rig) == [5, 2, 1, 3, 0, 4]


def test_a_bad_anchor_names_its_entity(rig):
    entity = rig.world.spawn(Position(), Sprite(DOT, anchor_y=np.nan))
    with pytest.raises(ValueError, match=f"entity {entity}: Sprite.anchor_y must be finite"):
        rig.run(1)


def scrolled(width, speed, frames=90, **following):
    """The left edges on screen of a hero who walks and stops, a prop between pixels, and a tile."""
    app, scene = ecs.App(size=(320, 20), pixel_art=True), Scene()
    image = Image("white", np.full((2, width, 4), 255, np.uint8))
    hero = scene.world.spawn(Position(0, -6), Velocity(speed, 0), Sprite(image))
    scene.world.add(hero, CameraTarget(offset_y=6, **following))
    scene.world.spawn(Position(20.3, 0), Sprite(image))

    @ecs.system(clock=ecs.Clock.RAW, phase=Phase.RENDER)
    def draw_tile(tick):
        tick.canvas.sprite(DOT, 8, 6)

    scene.add_system(draw_tile)
    for plugin in ecs.SpritePlugin(), ecs.MotionPlugin(), CameraPlugin():
        scene.add_plugin(plugin)
    app.push(scene)
    screen, edges = OffScreen(app.canvas.size), []
    for frame in range(frames):
        if frame == 60:
            scene.world.get(hero, Velocity).x = 0
        app.frame(1 / 75)
        screen.draw(app.canvas)
        edges.append(pygame.surfarray.array_red(screen.surface)[:, [4, 10, 16]].argmax(0))
    return np.array(edges).T


@pytest.mark.parametrize("width", [4, 5])
@pytest.mark.parametrize("speed", [30, 47.3, -90])
def test_in_pixel_art_a_followed_sprite_holds_still_and_the_world_moves_as_one(width, speed):
    hero, prop, tile = scrolled(width, speed)
    assert len(set(hero)) == len(set(prop - tile)) == 1
    assert len(set(tile)) > 20


@pytest.mark.parametrize("width", [4, 5])
@pytest.mark.parametrize("speed", [30, 47.3, 90])
def test_in_pixel_art_a_camera_that_lags_makes_nothing_jitter(width, speed):
    hero, prop, tile = scrolled(width, speed, smoothing=0.1, dead_w=9)
    assert (np.diff(hero[:60]) >= 0).all()
    assert (np.diff(tile) <= 0).all()
    assert len(set(prop - tile)) == len(set((hero - tile)[64:])) == 1


@pytest.mark.parametrize("speed", [30.3, 30.9])
def test_in_pixel_art_a_sprite_stays_put_as_the_camera_settles_on_it(speed):
    hero, _, tile = scrolled(5, speed, frames=130, smoothing=0.04)
    assert len(set((hero - tile)[64:])) == 1


def test_flips_anchors_and_sorting_are_saved(rig, tmp_path):
    look = {"flip_x": True, "flip_y": True, "anchor_x": 0.1, "anchor_y": 1, "sort_by_y": True}
    entity = rig.world.spawn(Sprite(Image("made in play", DOT.pixels, sharp=True), **look))
    saves = SaveFormat("game")
    saves.write(rig.scene, tmp_path / "slot")
    saves.read(tmp_path / "slot").load(later := Scene())
    sprite = later.world.get(entity, Sprite)
    assert ({name: getattr(sprite, name) for name in look}, sprite.image.sharp) == (look, True)


@pytest.mark.parametrize("camera_y", [0, 0.3, 0.5, -3.5, -4])
@pytest.mark.parametrize("top", [0, 0.5, 0.3, 0.75])
def test_in_pixel_art_entities_of_odd_and_even_heights_meet(top, camera_y):
    app, scene = ecs.App(size=(4, 40), pixel_art=True), Scene()
    scene.add_plugin(ecs.SpritePlugin())
    scene.camera.y = camera_y
    for height, middle in (8, top - 4), (5, top + 2.5):
        block = Image(f"{height} high", np.full((height, 4, 4), 255, np.uint8))
        scene.world.spawn(Position(0, middle), Sprite(block))
    app.push(scene)
    app.step_once()
    (screen := OffScreen((4, 40))).draw(app.canvas)
    lit = pygame.surfarray.array_red(screen.surface)[0].nonzero()[0]
    assert np.diff(lit).tolist() == [1] * 12


def test_the_inspector_finds_a_sprite_where_its_anchor_puts_it(rig):
    entity = rig.world.spawn(Position(), Sprite(DOT, scale=20, anchor_y=1))
    found = [entities_at(rig.scene, (50, y), (100, 100), reach=1) for y in (15, 65)]
    assert found == [[entity], []]
