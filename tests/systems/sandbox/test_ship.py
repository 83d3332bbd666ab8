import numpy as np
import pytest

from components.combat import Damage, Health, Invulnerable
from components.run import Run
from components.ship import Ship
from ecs import Position
from hitstop import MissionError


@pytest.fixture
def ship(world):
    return int(world.gather(Ship).entities[0])


@pytest.fixture
def hit(mission, world, ship, game):
    def hit(amount):
        world.remove(ship, Invulnerable)
        for each in 1000, amount:  # the first breaks the shield
            mission.scene.send(Damage(np.array([ship]), each))
        game.frames()
        return world.get(ship, Health).hull

    return hit


def test_god_keeps_the_hull(sandbox, hit):
    sandbox.set("god", True)
    assert hit(1000) == 100


def test_healing_works_in_a_hit_stop(mission, sandbox, world, ship, hit):
    assert hit(70) == 30
    sandbox.heal()
    assert mission.scene.time.is_frozen
    assert world.get(ship, Health).hull == 100


@pytest.mark.parametrize("phase", ["dead", "results"])
def test_a_respawn_is_free_and_the_run_goes_on(mission, sandbox, world, ship, hit, game, phase):
    sandbox.move(ship, 300, 0)
    hit(1000)
    if phase == "results":
        mission.abandon()
    assert mission.phase == phase
    with pytest.raises(MissionError, match="respawn it first"):
        sandbox.heal()

    sandbox.respawn()
    steps = mission.scene.time.steps
    game.until(lambda: mission.scene.time.steps > steps, seconds=1)
    assert (mission.phase, mission.result().outcome) == ("playing", "playing")
    assert (world.get(ship, Health).hull, world.get(ship, Position).x) == (100, 0)
    assert world.resource(Run).revives_left == 3
