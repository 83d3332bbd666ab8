"""Ways to bring a mission to a moment that play would take minutes to reach."""

from components.bosses import Boss
from components.combat import Damage, Invulnerable, Shield
from components.ship import Ship
from hitstop.saved_run import SAVES, summarise_run
from systems.run.sectors import start_sector


def play(mission, seconds):
    for _ in range(round(seconds * 10)):
        mission.frame(0.1)


def step(mission):
    """Run exactly one step, however long it has to wait."""
    time, speed = mission.scene.time, mission.app.speed
    before = time.steps
    for _ in range(600):
        mission.frame(1 / 120 / speed if time.effective_scale else 0.05 / speed)
        if time.steps > before:
            return
    raise AssertionError(f"no step ran in {mission.phase}: {time.active_labels}")


def ship_of(mission):
    return mission.scene.world.gather(Ship).entities


def boss_of(mission):
    return mission.scene.world.gather(Boss).entities


def hit_ship(mission, amount):
    """The next step hits the ship."""
    mission.scene.world.remove_batch(ship_of(mission), Invulnerable)
    mission.scene.send(Damage(ship_of(mission), amount))


def doom_ship(mission):
    """The next step kills the ship."""
    mission.scene.world.write(ship_of(mission), Shield, charge=0.0, quiet=0.0)
    hit_ship(mission, 1e6)


def go_to_sector(mission, number):
    start_sector(mission.scene, number)
    step(mission)


def write_run(scene, file, token):
    SAVES.write(scene, file, summarise_run(scene, token))
