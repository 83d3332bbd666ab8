import pytest

from components.combat import Health
from components.enemies import Enemy
from components.enemy_shots import EnemyShot
from components.hud import HudLook, HudPanels
from components.ship import Ship
from components.shots import ShipShot
from ecs import Collider, Position
from ecs.draw.items import Rect
from systems.hud import status, vitals
from systems.hud.thinning import thin_panels
from tests.systems.look.rig import Rig


@pytest.fixture
def rig():
    rig = Rig(thin_panels, vitals.track_vitals, vitals.draw_vitals, status.draw_kills)
    rig.ship(Health(100, 100))
    rig.run()
    return rig


def put(rig, kind, x, y, radius=4):
    """At a place on the screen."""
    place = rig.canvas.camera.to_world(x, y, rig.canvas.size)
    return rig.world.spawn(kind, Position(*place), Collider(radius))


def opacities(rig):
    """Of the plate of the vitals, of a word on it, and of a word on another panel."""
    plate = next(item for item in rig.canvas.items() if isinstance(item, Rect))
    words = {text.text: text.opacity for text in rig.texts()}
    return plate.opacity, words["HULL"], words["KILLS"]


@pytest.mark.parametrize("kind", [lambda: Enemy(xp=1), lambda: EnemyShot(0, 0, 1), Ship])
def test_a_panel_is_thin_while_a_threat_or_the_ship_is_under_it(rig, kind):
    look, (plate, _, _) = rig[HudLook], opacities(rig)
    under = put(rig, kind(), *vitals.PANEL.center)
    rig.run(look.thin_time + 0.05)
    assert opacities(rig) == pytest.approx((plate * look.thin_plate, look.thin_contents, 1))
    rig.world.despawn(under)
    rig.run(look.thicken_time / 2)
    assert look.thin_contents < opacities(rig)[1] < 1
    rig.run(look.thicken_time)
    assert opacities(rig) == (plate, 1, 1)


def test_a_large_body_counts_from_its_edge_and_the_ships_fire_does_not(rig):
    x, y = vitals.PANEL.center
    put(rig, ShipShot(), x, y)
    enemy = put(rig, Enemy(xp=1), x, y + 200)
    rig.run(0.2)
    assert rig[HudPanels].by_name["vitals"].thinness == 0
    rig.world.get(enemy, Collider).radius = 200 / rig.canvas.camera.zoom
    rig.run(0.2)
    assert rig[HudPanels].by_name["vitals"].thinness == 1


def test_a_panel_that_is_gone_is_forgotten(rig):
    rig.scene.remove_system("draw_kills")
    rig.run(0.05)
    assert list(rig[HudPanels].by_name) == ["vitals"]
