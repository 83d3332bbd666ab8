import pytest

from components.combat import Shield
from hitstop import MissionError
from systems.sandbox.gear import all_gear, carried, top_level


def test_all_gear_comes_at_its_top_level_and_goes_again(sandbox, world, game):
    for name, gear in all_gear(world).items():
        sandbox.grant(name, top_level(gear))
        game.frames()
        assert carried(world)[name][1] == top_level(gear)
        sandbox.grant(name, 0)
    assert carried(world) == {}


def test_a_granted_weapon_kills(sandbox, game):
    sandbox.grant("needler", 3)
    sandbox.spawn("orb", 120, 0)
    game.until(lambda: sandbox.sector.kills == 1, seconds=2)


def test_a_full_ship_takes_levels_but_no_fifth_weapon(mission, sandbox):
    for name in "pulse", "flak", "torch", "prism":
        sandbox.grant(name)
    with pytest.raises(MissionError, match="no weapon slot is free"):
        sandbox.grant("seeker")
    sandbox.grant("flak", 4)
    assert [slot.level for slot in mission.weapons] == [1, 4, 1, 1]


def test_an_artifact_follows_its_tier_and_comes_off_exactly(sandbox, world, game):
    def shield_at(tier):
        sandbox.grant("aegis", tier)
        game.frames(2)
        return float(world.gather(Shield)[Shield].maximum[0])

    assert shield_at(5) > shield_at(1) > shield_at(0) == 50
