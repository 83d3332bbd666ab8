import gc
import weakref
from dataclasses import dataclass, field

import numpy as np
import pygame
import pytest

from ecs import (
    Clock,
    Emitter,
    Image,
    Phase,
    Position,
    Scene,
    Sprite,
    TimeScale,
    Velocity,
    move,
    remember_poses,
)
from ecs.draw.items import Circle, Sprites, Text
from tests.ecs.desk import Desk
from tests.ecs.rig import Rig
from tests.virtual_display import software_picture

X = "\N{MULTIPLICATION SIGN}"
DOT = Image.circle(20)


@pytest.fixture
def rig():
    rig = Rig(remember_poses)
    rig.scene.add_system(move, mod="physics")
    rig.ship = rig.world.spawn(Position(), Velocity(60, 0), Sprite(DOT))
    return rig


@pytest.fixture
def desk(rig):
    desk = Desk(rig.app)
    desk.press("f3")
    return desk


def test_systems_are_listed_in_order_with_their_time(rig, desk):
    rig.add(print, Clock.RAW, phase=Phase.INPUT, run_if=lambda tick: False)
    freeze = rig.time.freeze_for(1)
    desk.press("f6")
    desk.frames()
    names = [text for text in desk.texts if text in rig.scene.systems]
    assert names == ["print", "remember_poses", "move"]
    assert desk.row("move") == ["FIXED", "SIM", "move", "physics", "idle"]
    freeze.release()
    desk.press("f6")
    desk.frames()
    assert float(desk.row("move")[-1]) >= 0


def test_a_scene_that_has_not_been_timed_is_not_called_idle(rig):
    rig.app.halted = True
    desk = Desk(rig.app)
    desk.press("f3")
    assert "move" in desk.texts
    assert "idle" not in desk.texts


def test_the_ring_lies_under_the_console(rig, desk):
    rig.app.dev = True
    desk.click_at(640, 360)
    desk.press("grave")
    kinds = [type(item) for item in desk.canvas.items()]
    assert kinds.index(Circle) < kinds.index(Text)


def test_an_entity_is_named_for_the_two_plainest_of_its_rarest_components(rig, desk):
    desk.click_at(640, 360)
    assert f"#{rig.ship} Sprite/Position" in desk.texts


def test_a_long_list_scrolls(rig, desk):
    for _ in range(40):
        rig.add(lambda tick: None)
    desk.scroll("move", -100)  # of the list as it was drawn, which fitted
    desk.scroll("move", -100)
    assert "<lambda>#40" in desk.texts
    assert "move" not in desk.texts


def test_entities_are_counted_by_component_and_can_be_gone_round(rig, desk):
    other = rig.world.spawn(Position())
    desk.frames()
    assert desk.row("Entities") == ["Entities", "2", "Resources"]
    assert desk.row("Position") == ["Position", "2", "Sprite", "1"]
    place, shown = desk.place_of("Position"), []
    for _ in range(3):
        desk.click_at(*place)
        shown.append(desk.overlay.inspector.focus.selection.entity)
    assert shown == [rig.ship, other, rig.ship]


def test_halt_and_single_step_and_closing_ends_the_halt(rig, desk):
    desk.click("Halt F5")
    steps = rig.time.steps
    desk.frames(3)
    desk.press("f6", "f6")
    desk.click("Step F6")
    assert (rig.time.steps, desk.texts.count("HALTED")) == (steps + 3, 1)
    desk.press("f3")
    assert (rig.app.halted, rig.time.steps) == (False, steps + 4)


def test_a_halt_that_the_game_set_outlasts_the_inspector(rig, desk):
    rig.app.halted = True
    desk.press("f6", "f3")
    assert rig.app.halted


def test_a_click_picks_through_the_camera_and_shows_the_factors_of_dt(rig, desk):
    rig.scene.camera.x, rig.scene.camera.zoom = 50, 2
    rig.world.add(rig.ship, TimeScale(3))
    rig.time.scale_by(0.5, label="slow")
    rig.time.freeze_for(9, label="stop", exclude=[rig.ship])
    desk.click_at(640 - 100, 360 + 35)
    assert f"own time {X}1.5" in desk.texts
    assert desk.row("stop") == [f"{X}0", "stop", "excluded", "8.98 s"]
    assert [f"{X}3", "TimeScale"] == desk.texts[desk.texts.index(f"{X}3") :][:2]
    rig.world.despawn(rig.ship)
    desk.frames()
    assert "It has been despawned." in desk.texts


def test_clicks_go_round_entities_that_overlap_in_any_scene(rig, desk):
    rig.app.push(Scene())
    above = rig.app.scenes[1].world.spawn(Position())
    focus, picked = desk.overlay.inspector.focus, []
    for _ in range(3):
        desk.click_at(640, 360)
        picked.append((rig.app.scenes.index(focus.scene), focus.selection.entity))
    assert picked == [(1, above), (0, rig.ship), (1, above)]


@dataclass
class Engine:
    flame: Emitter = field(default_factory=lambda: Emitter(DOT, rate=10, life=2, age=9))


def test_an_emitter_is_previewed_at_an_exact_age_and_left_as_it_was(rig, desk):
    def opacities():
        (sprites,) = [item for item in desk.canvas.items() if isinstance(item, Sprites)]
        return sprites.opacity.round(6).tolist()

    rig.world.spawn(engine := Engine())
    desk.frames()
    desk.click("Engine")
    desk.click("Preview")
    desk.edit("age 1 s", "0.25")
    assert opacities() == [0.875, 0.925, 0.975]
    rig.app.speed = 4
    desk.frames(5)
    assert opacities() == [0.875, 0.925, 0.975]
    desk.edit("age 0.25 s", "-1")
    assert "the age must be from 0 to 86400 seconds, not -1" in desk.texts
    assert engine == Engine()


def test_the_age_follows_a_drag_until_the_button_comes_up(rig, desk):
    rig.world.spawn(Engine())
    desk.frames()
    desk.click("Engine")
    desk.click("Preview")
    (x, y), ages = desk.place_of("1.00"), []
    for kind, at in (
        (pygame.MOUSEBUTTONDOWN, x - 99),
        (pygame.MOUSEMOTION, 0),
        (pygame.MOUSEBUTTONUP, 0),
        (pygame.MOUSEMOTION, x),
    ):
        desk.post(kind, pos=(at, y), button=pygame.BUTTON_LEFT)
        desk.frames()
        ages.append(desk.overlay.inspector.focus.preview.age)
    assert (1 < ages[0] < 4, ages[1:]) == (True, [0, 0, 0])


def test_a_click_in_the_prompt_keeps_it_and_one_elsewhere_cancels_it(rig, desk):
    desk.press("f5")
    desk.click_at(640, 360)
    desk.click("scale")
    desk.type("25")
    desk.frames()
    desk.click("25")
    desk.enter("1")
    desk.click("scale")
    desk.click("Frame")
    desk.enter("7")
    assert rig.world.get(rig.ship, Sprite).scale == 125


def test_inspecting_changes_no_result():
    def digest(look):
        rig = Rig(move)
        rig.world.spawn_batch(30, Position(), Velocity.columns(x=np.arange(30.0)))
        rig.on_step(2, lambda tick: tick.time.scale_by(0.5, 0.05, clock=Clock.SIM))
        desk = Desk(rig.app)
        desk.press("f3" if look else "f4")
        desk.click_at(640, 360)
        desk.frames(10)
        return rig.world.digest(), "Velocity" in desk.texts

    assert digest(look=True) == (digest(look=False)[0], True)


def test_closed_it_times_nothing_draws_nothing_and_leaves_a_profile_alone(rig, desk):
    desk.press("f3")
    assert (rig.scene.core.schedule.seconds, desk.canvas) == (None, rig.app.canvas)
    seconds = rig.scene.profile()
    desk.press("f3", "f3")
    before = seconds["move"]
    desk.frames()
    assert seconds["move"] > before > 0


def test_it_does_not_keep_a_scene_that_has_left(rig, desk):
    rig.app.push(Scene())
    rig.app.scenes[1].world.spawn(Position(0, 200))
    desk.click_at(640, 560)
    desk.edit("x", "5")
    desk.click("y")
    world = weakref.ref(rig.app.scenes[1].world)
    rig.app.pop()
    desk.frames()
    gc.collect()
    desk.enter("7")
    assert world() is None
    assert "Position.y is no longer there" in desk.texts


@pytest.mark.parametrize("window", [(640, 360), (1280, 720), (400, 270)])
def test_text_is_as_large_in_a_small_window(rig, window):
    desk = Desk(rig.app, (window[0], 999))
    desk.press("f3")
    assert {round(item.size * item.zoom * window[0] / 1280) for item in desk.items} <= {11, 13}


@pytest.mark.parametrize("window", [(32, 18), (120, 900), (640, 360), (3840, 2160)])
def test_every_panel_can_be_had_in_any_window(rig, window):
    rig.app.dev = True
    desk = Desk(rig.app, window)
    desk.press("f3")
    for tab, shown in ("Systems", "move"), ("Entities", "Velocity"):
        desk.click(tab)
        assert shown in desk.texts
    desk.click("Velocity")
    desk.press("grave")
    assert "Close" in desk.texts


def test_it_keeps_its_colours_in_an_inverted_frame(rig, desk):
    before = software_picture(desk.canvas)[2, 2].tolist()
    rig.add(lambda tick: tick.canvas.invert(), Clock.RAW, phase=Phase.RENDER)
    desk.frames()
    assert software_picture(desk.canvas)[2, 2].tolist() == before
