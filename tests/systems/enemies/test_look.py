import math

import numpy as np
import pytest

from components.enemies import Charger, ChargerState, Elite
from ecs import Image
from systems.enemies.look import draw_elite_outlines, draw_telegraphs
from tests.systems.look.rig import Rig


def test_an_elite_is_outlined_even_if_its_picture_brings_no_outline():
    rig = Rig(draw_elite_outlines)
    rig.world.catalog(Image).add(Image("whale", np.zeros((92, 92, 4), np.uint8)))
    rig.spawn("orb")
    rig.spawn("orb", Elite(color=0x123456))
    rig.spawn("whale", Elite())
    rig.run()
    assert rig.drawn("orb_outline", "tint") == [0x123456]
    assert rig.drawn("any_outline", "scale") == pytest.approx([2])


@pytest.mark.parametrize("state", ChargerState)
def test_only_a_wind_up_shows_the_lane_of_the_lunge(state):
    rig = Rig(draw_telegraphs)
    rig.spawn("charger", Charger(150, 0.6, 400, 0.5, 1, 1, 0, state, left=0.3, aim=math.pi / 2))
    rig.run()
    if state is ChargerState.WIND_UP:
        assert rig.drawn("chevron", "x") == pytest.approx([640] * 10)
        assert max(rig.drawn("chevron", "y")) == pytest.approx(360 + 200)
        assert 0 < rig.drawn("chevron", "opacity").count(1) < 10
    else:
        assert rig.canvas.items() == []
