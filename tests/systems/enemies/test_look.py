import math

import numpy as np
import pytest

from components.affixes import Elite, Phasing
from components.areas import Strike
from components.combat import Health, Side
from components.enemies import Charger, ChargerState, Enemy, EnemyRarity, Shell
from content.enemies import SYSTEMS
from ecs import Collider, Image, Position, Prefab, Sprite
from systems.enemies.elite_look import draw_elites, draw_rarity_outlines, fade_phased
from systems.enemies.telegraphs import draw_shells, draw_telegraphs
from tests.systems.look.rig import Rig


def test_a_rare_enemy_is_outlined_even_if_its_picture_brings_no_outline():
    rig = Rig(draw_rarity_outlines)
    rig.world.catalog(Image).add(Image("whale", np.zeros((92, 92, 4), np.uint8)))
    common, *_, best = rarities = list(rig.world.catalog(EnemyRarity))
    for image, rarity in [("orb", None), ("orb", common), ("orb", best), ("whale", best)]:
        rig.spawn(image, Enemy(1, rarity=rarity))
    rig.run()
    assert len({rarity.outline for rarity in rarities}) == 5
    assert rig.drawn("orb_outline", "tint") == [best.outline]
    assert rig.drawn("any_outline", "scale") == pytest.approx([2])


def test_each_affix_has_a_halo_of_its_own():
    prefabs = Rig().world.catalog(Prefab)
    assert len({elite.halo.name for each in prefabs if (elite := each.try_get(Elite))}) == 8


def test_an_elite_of_any_affix_has_a_halo_a_name_and_a_hull_bar():
    rig = Rig(draw_elites)
    elite = Elite(color=0x123456, affix=Prefab("affix.ice_cold"))
    rig.spawn("orb", elite, Health(25, 100), Collider(12))
    rig.run()
    assert rig.drawn("halo", "tint") == [0x123456]
    assert rig.words() == ["ICE COLD"]
    whole, left = (item for item in rig.canvas.items() if type(item).__name__ == "Rect")
    assert left.w == pytest.approx(whole.w / 4)


def test_a_phased_elite_is_faint():
    rig = Rig(fade_phased)
    pair = [rig.spawn("orb", Phasing(1, 1, is_gone=gone)) for gone in (False, True)]
    rig.run()
    solid, gone = rig.world.read(pair, Sprite).opacity
    assert 0 < gone < solid == 1


@pytest.mark.parametrize(
    ("name", "part", "field", "value"),
    [
        ("shooter", "Shooter", "cooldown", 0.1),
        ("mortar", "Mortar", "clock", 0.3),
        ("sniper", "Sniper", "clock", 0.3),
        ("racer", "Racer", "clock", 0.3),
        ("brute", "Brute", "clock", 0.3),
        ("field", "ForceField", "warmth", 0.3),
    ],
)
def test_a_tell_shows_only_before_an_attack(name, part, field, value):
    rig = Rig(*SYSTEMS["draw"])
    prefab = rig.world.catalog(Prefab)[f"enemy.{name}"]
    enemy = prefab.spawn(rig.world, Position(100, 0))
    rig.run()
    assert rig.canvas.items() == []
    (kind,) = (type(each) for each in prefab.components if type(each).__name__ == part)
    rig.world.write([enemy], kind, **{field: value})
    rig.run()
    assert rig.canvas.items() != []


def test_a_shell_arcs_over_to_its_strike():
    rig = Rig(draw_shells)
    rig.world.spawn(Position(200, 0), Shell(0, 0), Strike(40, 1, Side.SHIP, delay=2, age=1))
    rig.run()
    assert rig.drawn("mortar_shell", "x") == pytest.approx([640 + 100], abs=2)
    assert rig.drawn("mortar_shell", "y")[0] < 360 - 20


@pytest.mark.parametrize("state", ChargerState)
def test_only_a_wind_up_shows_the_lane_of_the_lunge(state):
    rig = Rig(draw_telegraphs)
    rig.spawn(
        "charger", Enemy(1), Charger(150, 0.6, 400, 0.5, 1, 1, 0, state, left=0.3, aim=math.pi / 2)
    )
    rig.run()
    if state is ChargerState.WIND_UP:
        assert rig.drawn("chevron", "x") == pytest.approx([640] * 10)
        assert max(rig.drawn("chevron", "y")) == pytest.approx(360 + 200)
        assert 0 < rig.drawn("chevron", "opacity").count(1) < 10
    else:
        assert rig.canvas.items() == []
