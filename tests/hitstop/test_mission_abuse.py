"""Random calls and frame times, at a run whose sectors last a moment."""

import math
import random

import pytest

from components.combat import Damage
from components.rewards import Family, QueueReward
from components.wheel import QueueWheel
from hitstop import Callbacks, Mission, MissionError
from tests.hitstop.shortcuts import boss_of, doom_ship

PHASES = {"playing", "levelup", "dead", "level_advance", "complete", "results"}
NUMBERS = (0, 0, 1, 1, 2, 3, -1, 99, 0.5, math.nan)
FRAMES = (0.0, 1 / 144, 1 / 60, 0.1, 0.1, 0.1, 5.0, -1.0, math.inf)
PLAIN_CALLS = (
    *("reroll", "spin_wheel", "leave_wheel", "revive", "recover", "result", "fire"),
    *("pause", "resume", "resume", "resume", "start"),
)


def random_call(mission, roll):
    a, b = roll.choice(NUMBERS), roll.choice(NUMBERS)
    calls = [
        *(getattr(mission, name) for name in PLAIN_CALLS),
        *[lambda: mission.frame(roll.choice(FRAMES))] * 20,
        *[lambda: mission.select(a)] * 3,
        lambda: mission.banish(a),
        lambda: mission.steer(a, b),
        lambda: mission.resize(a, b),
        lambda: mission.set_weapon_mode(a, manual=bool(b)),
        lambda: (mission.ship_on_screen, mission.cards, mission.weapons),
    ]
    return roll.choice(calls)


def error_of(call):
    try:
        call()
    except (MissionError, ValueError, TypeError) as error:
        return error
    return None


def meddle(mission, roll):
    scene = mission.scene
    match roll.randrange(60):
        case 0 | 1:
            scene.send(QueueReward(roll.choice(list(Family))))
        case 2:
            scene.send(QueueWheel())
        case 3 if roll.random() < 0.4:
            doom_ship(mission)
        case 4 | 5:
            scene.send(Damage(boss_of(mission), 1e9))
        case 6:
            mission.app.speed = roll.choice([0.25, 1, 2])


def play_out(mission):
    """Bring the run to its results by playing on, without giving it up."""
    mission.app.speed = 1
    if mission.paused:
        mission.resume()
    for _ in range(1500):
        if mission.phase == "results":
            return
        if mission.cards:
            mission.select(0)
        elif mission.phase == "levelup":
            mission.leave_wheel()
        mission.scene.send(Damage(boss_of(mission), 1e9))
        mission.frame(0.1)


@pytest.mark.parametrize("seed", range(4))
def test_only_documented_errors_come_out_and_the_results_can_be_reached(stillfire, seed):
    roll, phases, endings = random.Random(seed), ["playing"], []
    on = Callbacks(phase_changed=phases.append, game_over=endings.append)
    brief = {"seed": seed, "knobs": {"duration": 0.003, "enemy_count": 0.3}}
    with Mission(brief, content=stillfire, on=on, picture=seed == 0) as mission:
        for turn in range(roll.randrange(200, 700)):
            meddle(mission, roll)
            before = mission.scene.world.digest() if turn % 25 == 0 else None
            if error := error_of(random_call(mission, roll)):
                assert not getattr(error, "__notes__", None), "it came from inside a system"
                assert before in (None, mission.scene.world.digest())
            assert phases[-1] == mission.phase in PHASES
        if seed % 2 and mission.phase != "results":
            mission.abandon()
        play_out(mission)
        assert mission.phase == "results"
        assert endings == [mission.result()]
