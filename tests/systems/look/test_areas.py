import pytest

from components.areas import Aura, Strike
from components.combat import Side
from ecs import Position
from ecs.draw.items import Circle, Polygon
from systems.combat.areas import land_strikes
from systems.look.areas import draw_afterglow, draw_auras, draw_forecasts, flash_strikes
from tests.systems.look.rig import Rig


def shapes(rig, kind=Circle):
    return [item for item in rig.canvas.items() if isinstance(item, kind)]


def test_a_forecast_fills_on_sim_time_and_its_flash_fades_through_a_freeze():
    rig = Rig(land_strikes, flash_strikes, draw_forecasts, draw_afterglow)
    rig.world.spawn(Position(), Strike(100, 1, Side.SHIP, delay=1))
    rig.run(0.5)
    with rig.scene.time.freeze_for(5):
        rig.run(1)
        assert [circle.radius for circle in shapes(rig)] == pytest.approx([100, 50])
    rig.run(0.5)
    rig.scene.time.freeze_for(5)
    assert [circle.radius for circle in shapes(rig)] == [100, 100]
    rig.run(0.3)
    assert shapes(rig) == []


def test_a_line_is_forecast_where_it_will_land():
    rig = Rig(draw_forecasts)
    rig.world.spawn(Position(10, 0), Strike(100, 1, Side.SHIP, delay=1, width=8))
    rig.run()
    corners = shapes(rig, Polygon)[0].points - (640, 360)
    assert corners.tolist() == [[10, 4], [110, 4], [110, -4], [10, -4]]


def test_a_thousand_auras_draw_only_the_nearest():
    rig = Rig(draw_auras)
    rig.world.spawn_batch(1000, Position.columns(x=range(1000)), Aura(30, 1, Side.SHIP))
    rig.run(0.1)
    assert {circle.x - 640 for circle in shapes(rig)} == set(range(24))
