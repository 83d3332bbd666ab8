import numpy as np
import pytest

from components.sandbox import BossEvent, BossLog
from components.ship import Controls
from ecs.draw.items import Bloom, Hairlines, Lights, Rect, Sprites, Text, Vignette
from ecs.testing import Harness
from hitstop import Mission
from systems.sandbox.pages import PAGES

_TIMES = "bloom", "threshold", "vignette", "tint", "nebula", "nebula_size"
USUAL_LOOK = {**dict.fromkeys(_TIMES, 1), "nebula_hue": 0}


class Hand(Harness):
    """Works the panel by what it says."""

    def where(self, label):
        texts = [item for item in self.app.canvas.items() if isinstance(item, Text)]
        return next((text.x, text.y) for text in reversed(texts) if text.text == label)

    def click(self, *where, button="mouse:left"):
        self.point(*(self.where(*where) if len(where) == 1 else where))
        self.tap(button)
        self.frames()

    def click_tile(self, heading, column=0, **how):
        x, y = self.where(heading)
        self.click(x + 25 + 54 * column, y + 35, **how)

    def count(self, kind):
        return sum(isinstance(item, kind) for item in self.app.canvas.items())


@pytest.fixture(scope="module")
def _opened(stillfire):
    definition = {"seed": 1, "chests": [], "knobs": {"terrain": 0}}
    with Mission(definition, content=stillfire, sandbox=True) as mission:
        yield mission


@pytest.fixture
def mission(_opened):
    _opened.sandbox.reset()
    _opened.sandbox.set("panel", True)
    _opened.sandbox.set("stopped", True)
    return _opened


@pytest.fixture
def hand(mission):
    return Hand(mission.app)


def test_no_label_is_cut_short(hand):
    for tab in PAGES:
        hand.click(tab)
        assert [text for text in hand.texts if "…" in text] == []


def test_a_brush_spawns_at_the_pointer_until_it_is_put_down(sandbox, hand):
    hand.click("Foes")
    hand.click_tile("ENEMIES AND BOSSES")
    hand.click(340, 360)
    assert (sandbox.sector.enemies, "Spawned 1 orb." in hand.texts) == (1, True)
    hand.click(340, 360, button="mouse:right")
    hand.click(340, 360)
    assert sandbox.sector.enemies == 1
    hand.click("Clear")
    assert sandbox.sector.enemies == 0


def test_terrain_is_placed_dragged_and_removed(sandbox, hand):
    hand.click("Build")
    hand.click_tile("TERRAIN AND TRAPS")
    hand.click(340, 360)
    hand.click(340, 360, button="mouse:right")
    hand.point(355, 360)
    with hand.holding("mouse:left"):
        hand.frames()
        hand.point(355, 210)
        hand.frames()
    assert [piece[1:4] for piece in sandbox.terrain] == [("rock", -200, -100)]
    hand.click(340, 210, button="mouse:right")
    assert sandbox.terrain == []


def test_gear_goes_up_by_the_left_button_and_down_by_the_right(mission, hand):
    hand.click("Gear")
    hand.click_tile("WEAPONS")
    hand.click_tile("WEAPONS")
    assert mission.weapons[-1][:2] == ("weapon.droid", 2)
    hand.click_tile("WEAPONS", button="mouse:right")
    assert mission.weapons[-1].level == 1


def test_a_slider_follows_a_drag_but_not_a_click_on_its_label(sandbox, hand):
    hand.click("Ship")
    hand.click("Damage")
    assert sandbox.get("damage") == 1
    x, y = hand.where("Damage")
    hand.point(x + 150, y)
    with hand.holding("mouse:left"):
        hand.frames()
        hand.point(1279, 0)
        hand.frames()
    hand.frames()
    hand.point(x + 150, y)
    hand.frames(2)
    assert sandbox.get("damage") == 100


def test_the_mouse_does_not_steer(sandbox, world, hand):
    sandbox.set("stopped", False)
    hand.point(100, 100)
    with hand.holding("mouse:left", "key:s"):
        hand.frames(2)
    assert [(each.x, each.y) for _, (each,) in world.each(Controls)] == [(0, 1)]


def test_the_panel_works_over_the_pause_menu_and_hides(mission, sandbox, hand):
    hand.tap("key:escape")
    hand.click("God")
    assert (sandbox.get("god"), mission.paused) == (True, True)
    hand.click("Resume")
    hand.tap("key:f1")
    assert "God" not in hand.texts
    hand.click("Sandbox  F1")
    assert "God" in hand.texts


def test_a_long_page_scrolls_to_its_end(world, hand):
    world.resource(BossLog).events += [BossEvent(age, "It", "enraged") for age in range(20)]
    hand.click("State")
    assert ("19.0 s" in hand.texts, "0.0 s" in hand.texts) == (True, False)
    hand.point(*hand.where("Clock"))
    for _ in range(12):
        hand.tap("mouse:wheel_down")
        hand.frames()
    assert ("Terrain seed" in hand.texts, "0.0 s" in hand.texts) == (False, True)


def test_views_change_the_picture_and_not_the_run(sandbox, world, hand):
    def fog():
        sprites = (item for item in hand.app.canvas.items() if hasattr(item, "images"))
        return any(s.images[index].name == "fog" for s in sprites for index in s.image)

    sandbox.spawn("shooter", 100, 0)
    sandbox.set("terrain", 1)
    sandbox.regenerate(1)
    hand.click("View")
    digest = world.digest()
    for label, measure, change in [
        ("Lighting", lambda: hand.count(Lights), -1),
        ("Fog", fog, -1),
        ("Colliders", lambda: hand.count(Hairlines), 1),
        ("Ranges", lambda: hand.count(Hairlines), 1),
        ("Motion", lambda: hand.count(Hairlines), 1),
        ("Hulls", lambda: hand.texts.count("21"), 1),
        ("Zones", lambda: hand.texts.count("clearing"), 1),
        ("Wireframe", lambda: hand.count(Hairlines), 1),
        ("Chunks", lambda: hand.count(Rect), 1),
    ]:
        hand.point(*hand.where(label))
        hand.frames()
        before = measure()
        hand.click(label)
        assert (measure() - before) * change > 0, label
        hand.click(label)
    assert world.digest() == digest


def test_the_wireframe_traces_a_spoke_and_its_edges(mission, sandbox, hand):
    sandbox.place("spoke", 100, 0)
    sandbox.set("wireframe", True)
    hand.frames()
    middle, edges = [item for item in hand.app.canvas.items() if isinstance(item, Hairlines)][-2:]
    sandbox.set("wireframe", False)
    camera, size = mission.scene.camera, hand.app.canvas.size
    lines = [[camera.to_world(*end, size) for end in each[0]] for each in middle[0] + edges[0]]
    assert np.allclose(lines, [[(100, y), (500, y)] for y in (0, 30, -30)], atol=0.01)


def test_the_look_is_tuned_and_goes_back_exactly(sandbox, world, hand):
    def look(**views):
        for name, value in {**USUAL_LOOK, **views}.items():
            sandbox.set(name, value)
        hand.frames()
        drawn = {type(item): item for item in reversed(hand.app.canvas.items())}
        sky = next(
            i
            for i in hand.app.canvas.items()
            if isinstance(i, Sprites) and i.images[0].name == "nebula"
        )
        cloud = [float(each[sky.image == 0][0]) for each in (sky.opacity, sky.scale, sky.tint)]
        return drawn.get(Bloom), drawn[Vignette], cloud

    usual, digest = look(), world.digest()
    bloom, _, (opacity, scale, tint) = usual
    assert look(bloom=0, vignette=0, tint=0)[:2] == (None, Vignette(0xFFFFFF, 0xFFFFFF))
    assert look(bloom=3, threshold=2)[0] == Bloom(2, 2 * bloom.threshold)
    assert look(vignette=3)[1].color == 0
    assert look(nebula=0.5, nebula_size=2)[2] == [opacity / 2, scale * 2, tint]
    red, green, blue = int(tint).to_bytes(3)
    assert look(nebula_hue=120)[2][2] == int.from_bytes([blue, red, green])
    assert (look(), world.digest()) == (usual, digest)


def test_a_boss_that_is_cleared_takes_its_bar_along(sandbox, hand):
    sandbox.spawn("warden", 100, 0)
    hand.seconds(0.1)
    assert "40,000 / 40,000" in hand.texts
    hand.click("Clear")
    assert "THE WARDEN" not in hand.texts
