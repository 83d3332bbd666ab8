"""Freezes that fall on one another. Each ends unfrozen, at its speed, with every reward once."""

import pytest

from components.combat import Damage, Health, Shield
from components.experience import GainXp
from components.rewards import CardTaken, Family, QueueReward
from components.sectors import Sector
from components.wheel import QueueWheel
from ecs import Clock, Position, Prefab, TimeEffect, system
from hitstop import Mission
from tests.hitstop.shortcuts import boss_of, doom_ship, go_to_sector, hit_ship, play, ship_of, step

SPEED = 4


@pytest.fixture(params=[True, False], ids=["picture", "headless"])
def mission(request, stillfire):
    quiet = {"seed": 1, "knobs": {"enemy_count": 0, "xp": 0}, "weapons": []}
    with Mission(quiet, content=stillfire, picture=request.param) as mission:
        mission.app.speed, mission.taken = SPEED, []

        @system(clock=Clock.RAW, run_while_paused=True)
        def note_cards(tick):
            mission.taken += [taken.family for taken in tick.read(CardTaken)]

        mission.scene.add_system(note_cards)
        step(mission)
        yield mission


def answer_everything(mission):
    """Take the first of whatever is offered, until play has run free for a few frames."""
    free = 0
    for _ in range(400):
        if mission.cards:
            mission.select(0)
        elif mission.phase == "levelup":
            mission.leave_wheel()
        mission.frame(0.05)
        free = 0 if mission.scene.time.active_labels else free + 1
        if free == 3:
            break
    assert (mission.phase, mission.app.speed) == ("playing", SPEED)
    assert mission.scene.time.effective_scale == SPEED * mission.scene.time.scale > 0


def revive(mission):
    play(mission, 3.1)
    mission.revive()


def test_a_level_up_a_chest_and_a_shield_break_on_one_step(mission):
    world = mission.scene.world
    world.catalog(Prefab)["pickup.weapon_chest"].spawn(world, Position())
    mission.scene.send(GainXp(50))
    hit_ship(mission, 500)
    step(mission)
    assert (mission.phase, world.read(ship_of(mission), Shield).charge[0]) == ("levelup", 0)
    assert "shield break" in mission.scene.time.active_labels

    steps = mission.scene.time.steps
    play(mission, 1)
    assert mission.scene.time.steps == steps, "the end of the hit-stop thawed the reward"
    answer_everything(mission)
    assert sorted(mission.taken) == [Family.LEVEL_UP, Family.WEAPON_CHEST]


def test_death_cancels_an_open_reward_and_those_behind_it_wait_for_the_revive(mission):
    world, (ship,) = mission.scene.world, ship_of(mission)
    for family in Family.LEVEL_UP, Family.WEAPON_CHEST:
        mission.scene.send(QueueReward(family))
    step(mission)
    # Nothing of Stillfire's moves under a reward, but a mod's effect may let the ship.
    for _, (effect,) in world.each(TimeEffect):
        effect.exclude = [ship]
    doom_ship(mission)
    step(mission)
    assert (mission.phase, mission.cards) == ("dead", [])

    revive(mission)
    answer_everything(mission)
    assert mission.taken == [Family.WEAPON_CHEST]


def test_a_reward_earned_on_the_step_of_death_waits_for_the_revive(mission):
    mission.scene.send(GainXp(50))
    doom_ship(mission)
    step(mission)
    assert (mission.phase, mission.cards) == ("dead", [])
    revive(mission)
    answer_everything(mission)
    assert mission.taken == [Family.LEVEL_UP]


def both_die(mission, sector):
    go_to_sector(mission, sector)
    mission.scene.send(Damage(boss_of(mission), 1e9))
    doom_ship(mission)
    step(mission)
    assert (mission.phase, len(boss_of(mission))) == ("dead", 0)


def test_the_mini_boss_and_the_ship_dying_on_one_step(mission):
    both_die(mission, 3)
    revive(mission)
    answer_everything(mission)
    assert (mission.result().sector, mission.taken) == (4, [Family.END_OF_LEVEL])


@pytest.mark.parametrize("answer", ["revive", "decline_revive"])
def test_the_last_boss_and_the_ship_dying_on_one_step_is_a_win(mission, answer):
    both_die(mission, 5)
    play(mission, 3.1)
    getattr(mission, answer)()
    play(mission, 4)
    assert (mission.phase, mission.result().outcome, mission.taken) == ("results", "won", [])
    assert (mission.scene.time.active_labels, mission.app.speed) == (["results"], SPEED)


def test_the_timer_ending_while_the_wheel_is_open(mission):
    sector = mission.scene.world.resource(Sector)
    sector.elapsed = sector.duration - 1 / 60
    mission.scene.send(QueueWheel())
    step(mission)
    play(mission, 2)
    assert (sector.cleared, mission.phase, mission.cards) == (True, "levelup", [])

    answer_everything(mission)
    assert (mission.result().sector, mission.taken) == (2, [Family.END_OF_LEVEL])


def test_pausing_inside_a_hit_stop_inside_boss_slow_motion(mission):
    time = mission.scene.time
    go_to_sector(mission, 5)
    (hull,) = mission.scene.world.read(boss_of(mission), Health).hull
    mission.scene.send(Damage(boss_of(mission), hull * 0.8))  # its parts block half
    hit_ship(mission, 500)
    step(mission)
    effects = time.active_labels
    assert sorted(effects) == ["boss phase", "shield break"]

    mission.pause()
    play(mission, 5)
    mission.resume()
    assert (time.active_labels, time.effective_scale) == (effects, 0)
    mission.frame(0.1)
    assert time.effective_scale == pytest.approx(SPEED * 0.2)
    answer_everything(mission)
    assert mission.taken == []
