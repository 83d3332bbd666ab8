import numpy as np
import pytest
from msgspec.structs import replace

from components.light import Light
from components.look import Blast
from components.run import Run
from components.scenery import LatticeLook, SkyLook
from components.sectors import Sector
from components.settings import Settings
from ecs import Clock, Phase, Position, Prefab, Sprite, draw_sprites, system
from ecs.draw.items import Hairlines
from ecs.draw.software import OffScreen, SoftwareRenderer
from systems.look.lattice import draw_lattice, spread_ripples
from systems.look.lighting import draw_darkness, draw_glow
from systems.look.sky import draw_sky
from systems.run.difficulty import planet_of
from tests.systems.look.rig import Rig

SCENERY = spread_ripples, draw_sky, draw_lattice, draw_darkness, draw_sprites, draw_glow


def pixels(rig):
    rig.run()
    screen = OffScreen(rig.canvas.size)
    screen.draw(rig.canvas)
    return np.array(screen.surface.get_view("3"), int)


@pytest.mark.parametrize("depth", [0, 0.3, 1.2])
def test_a_layer_of_the_sky_slides_by_its_depth(depth):
    rig = Rig(draw_sky)
    stars = next(layer for layer in rig[SkyLook].layers if layer.image.name == "star")
    rig.world.add_resource(SkyLook(layers=(replace(stars, depth=depth),)))
    rig.run()
    before = set(np.round(rig.drawn("star"), 6))
    rig.scene.camera.x = 10
    rig.run()
    assert len(before & set(np.round(np.add(rig.drawn("star"), 10 * depth), 6))) > 0.9 * len(before)


@pytest.mark.parametrize("x", [0, -1e7])
def test_the_stars_never_run_out(x):
    rig = Rig(draw_sky)
    rig.scene.camera.x = x
    rig.run()
    assert len(rig.drawn("star")) > 100


def test_the_sky_has_its_planets_colour():
    rig, strongest = Rig(*SCENERY), {}
    for planet in ("cinder", "rime", "meridian"):
        rig[Run].planet = f"planet.{planet}"
        red, green, blue = pixels(rig).mean((0, 1))
        strongest[planet] = red / blue, green / blue
    assert strongest["cinder"][0] > 1.5 * max(strongest["rime"][0], strongest["meridian"][0])
    assert strongest["rime"][1] > 1.5 * strongest["meridian"][1]


@pytest.mark.parametrize("planet", ["meridian", "cinder", "rime", "lumen"])
def test_a_planets_tint_grades_the_fight_but_not_the_ship_or_enemy_bullets(planet):
    rig = Rig(draw_glow)
    rig.scene.add_system(system(clock=Clock.RAW, phase=Phase.RENDER)(_two_greys))
    rig[Run].planet = f"planet.{planet}"
    tint, picture = np.array([*planet_of(rig.world).look.tint.to_bytes(3)]), pixels(rig)
    assert tint.min() < 255
    assert picture[600, 360] == pytest.approx(0x40 * tint / 255, abs=2)
    assert picture[680, 360].tolist() == [0x40] * 3


def _two_greys(tick):
    for x, layer in (-40, 2), (40, 4):
        tick.canvas.circle(x, 0, 20, color=0x404040, layer=layer)


def test_each_sector_has_other_stars_and_the_planet_hides_those_behind_it():
    rig = Rig(draw_sky)
    rig.run()
    first = rig.drawn("star")
    rig[Sector].number += 1
    rig.run()
    assert rig.drawn("star") != first
    order = [item.images[index].name for item in rig.canvas.items() for index in item.image]
    assert order.index("star") < order.index("globe") < order.index("fog")


def test_a_light_brightens_the_ground_around_it_and_darkness_hides_no_enemy():
    rig = Rig(draw_darkness, draw_sprites)
    rig.canvas.background = 0x404040
    lamp = rig.world.spawn(Position(-500, 0), Light(radius=0, color=0xFF0000))
    rig.spawn("orb", x=560, y=300)
    dark = pixels(rig)
    rig.world.get(lamp, Light).radius = 100
    lit = pixels(rig)
    assert (lit - dark)[140, 360].tolist() == [pytest.approx(0x40 - dark[140, 360, 0], abs=2), 0, 0]
    assert (lit[300:] == dark[300:]).all()
    assert dark[1200, 660].min() > 250


def test_a_ripple_bends_the_lattice_in_a_freeze_and_leaves_it_straight():
    rig = Rig(spread_ripples, draw_lattice)
    rig.world.add_resource(replace(rig[LatticeLook], dent=0.0))
    rig.scene.camera.x = 1e6 + 7
    rig.scene.time.freeze_for(10)

    def bend():
        (lattice,) = rig.canvas.items()
        assert isinstance(lattice, Hairlines)
        return np.ptp(lattice.paths[0][..., 0], axis=1).max()

    rig.scene.send(Blast(1e6, 0, radius=20, color=0xFFFFFF))
    rig.run(0.2)
    assert bend() > 3
    rig.run(rig[LatticeLook].ripple_time)
    assert bend() == 0


def test_the_glow_leaves_enemy_bullets_as_they_are_and_can_be_turned_off():
    rig = Rig(draw_sprites, draw_glow)
    rig.spawn("orb", x=-100)
    rig.world.spawn(Position(560, 300), rig.world.catalog(Prefab)["bullet.spit"].try_get(Sprite))
    glowing = pixels(rig)
    rig[Settings].glow = False
    plain = pixels(rig)
    assert glowing[520:560, 340:380].sum() > 1.1 * plain[520:560, 340:380].sum()
    assert glowing[1203, 660].tolist() == plain[1203, 660].tolist() != [0, 0, 0]


def test_a_frozen_world_is_not_drawn_again():
    rig, renderer = Rig(*SCENERY), SoftwareRenderer()
    rig.spawn("orb")
    rig.scene.time.freeze_for(10)
    surface = OffScreen((160, 90)).surface
    for _ in range(3):
        rig.run()
        renderer.render(rig.canvas, surface)
    assert renderer._reused == len(rig.canvas.items()) > 5
