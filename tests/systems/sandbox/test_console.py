import pytest

from components.affixes import Elite
from components.enemies import Enemy
from ecs import Position
from hitstop.sandbox import Sandbox
from systems.sandbox.console import CONSOLE_COMMANDS


@pytest.fixture
def typed(mission):
    def typed(line):
        answer = mission.app.console(line)
        mission.frame(0)
        return answer

    return typed


def test_the_console_has_all_that_python_has():
    assert set(CONSOLE_COMMANDS) == {name for name in vars(Sandbox) if not name.startswith("_")}


def test_things_are_made_at_the_cursor(sandbox, world, game, typed):
    game.point(640 + 300, 360 - 150)
    assert typed("spawn orb 1 rare burning") == "Spawned 1 rare burning orb."
    ((_, (enemy, _, at)),) = world.each(Enemy, Elite, Position)
    assert (enemy.rarity.name, at.x, at.y) == ("enemy_rarity.rare", 200, -100)

    typed("place crag")
    (rock,) = sandbox.terrain
    assert typed("terrain") == f"rock {rock.entity}\tat 200 -100"
    typed(f"move {rock.entity} 210 -90")
    assert sandbox.terrain[0][2:4] == (210, -90)
    typed("remove")
    assert sandbox.terrain == []


def test_readings(typed):
    assert (typed("boss"), typed("boss_log")) == ("There is no boss.", "No boss has come.")
    for line in "set god ON", "set stat.xp 2.5", "spawn warden", "grant pulse 2":
        typed(line)
    assert (typed("get god"), typed("get stat.xp")) == ("god on", "stat\txp 2.5")
    assert "hull 40,000 of 40,000, phase 1 of 2" in typed("boss")
    assert typed("boss_log") == "0.02 s\tThe Warden: arrived"
    assert "The Verge: 0 of 240 s, 4 enemies" in typed("sector")
    assert "boss\tsovereign, warden" in typed("names").splitlines()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("spawn orbb", "no enemy or boss is named 'orbb'; did you mean 'orb'"),
        ("spawn orb 2 rare epic", "only one rarity"),
        ("spawn orb 2 burnt", "did you mean 'burning'"),
        ("place crag 5", "y is missing"),
        ("remove", "no terrain under the cursor"),
        ("set damage lots", "on, off or a number, not 'lots'"),
        ("set damage nan", "must be from 0 to 100, not nan"),
        ("set boss_hull 1", "there is no boss"),
    ],
)
def test_a_mistake_is_told_at_once_and_gives_no_command(mission, typed, line, cause):
    with pytest.raises(ValueError, match=cause):
        typed(line)
    mission.frame(0)
    assert mission.scene.command_log == []
