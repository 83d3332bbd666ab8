"""Each time effect in the whole game: how long it lasts, what it holds and what moves on."""

import pytest

from components.combat import Damage, Health, Shield
from components.enemies import Charger, ChargerState
from components.experience import GainXp, Streak
from components.look import DamageNumbers
from components.rewards import Family, QueueReward
from components.screens import Screen
from components.wheel import QueueWheel
from ecs import Position, Prefab, Velocity
from hitstop import Mission
from tests.hitstop.shortcuts import boss_of, doom_ship, go_to_sector, hit_ship, ship_of, step
from tests.rig import ids

FRAME = 1 / 300


@pytest.fixture
def mission(stillfire):
    quiet = {"seed": 1, "knobs": {"enemy_count": 0, "terrain": 0}, "weapons": []}
    with Mission(quiet, content=stillfire) as mission:
        step(mission)
        yield mission


class Watch:
    """Runs one step that hits a drifting target. It moves on sim time, and its number on raw."""

    def __init__(self, mission):
        self.mission, self.world = mission, mission.scene.world
        self.target = self.world.spawn(Position(-150, -120), Velocity(60, 0), Health(9))
        mission.scene.send(Damage(ids(self.target), 1.0))
        self.to_next_step()
        self.start = self.readings()

    def readings(self):
        rows = self.world.resource(DamageNumbers).rows
        (age,) = rows["age"][rows["target"] == self.target]
        return self.world.get(self.target, Position).x / 60, float(age)

    def passed(self):
        """The seconds that the target and its number have had since that step."""
        return tuple(now - then for now, then in zip(self.readings(), self.start, strict=True))

    def to_next_step(self):
        time = self.mission.scene.time
        before = time.steps
        for _ in range(100):
            self.mission.frame(FRAME)
            if time.steps > before:
                return
        raise AssertionError(f"held by {time.active_labels}")


def place(mission, name, x=0.0):
    world = mission.scene.world
    return world.catalog(Prefab)[name].spawn(world, Position(x, 0))


def hit_hull(mission):
    mission.scene.world.write(ship_of(mission), Shield, charge=0.0, quiet=0.0)
    hit_ship(mission, 50)


def make_tenth_kill(mission):
    mission.scene.world.resource(Streak).kills = 9
    mission.scene.send(Damage(ids(place(mission, "enemy.orb", x=200)), 1e3))


def slam(mission):
    charger = mission.scene.world.get(place(mission, "enemy.charger", x=5), Charger)
    charger.state, charger.left = ChargerState.LUNGE, 1.0


HIT_STOPS = {
    "shield hit": (lambda mission: hit_ship(mission, 25), 0.045),
    "hull hit": (hit_hull, 0.07),
    "shield break": (lambda mission: hit_ship(mission, 500), 0.10),
    "streak": (make_tenth_kill, 0.04),
    "charger slam": (slam, 0.08),
}
SCREENS = {
    "chest": lambda mission: place(mission, "pickup.weapon_chest"),
    "artifact box": lambda mission: place(mission, "pickup.artifact_box"),
    "shooting star": lambda mission: place(mission, "pickup.shooting_star"),
    "level-up": lambda mission: mission.scene.send(GainXp(50)),
    "event upgrade": lambda mission: mission.scene.send(QueueReward(Family.EVENT)),
    "wheel": lambda mission: mission.scene.send(QueueWheel()),
    "death": doom_ship,
}


@pytest.mark.parametrize("label", HIT_STOPS)
def test_a_hit_stop_puts_off_the_next_step_by_its_length(mission, label):
    cause, seconds = HIT_STOPS[label]
    cause(mission)
    watch = Watch(mission)
    assert label in mission.scene.time.active_labels
    watch.to_next_step()
    assert watch.passed() == pytest.approx((1 / 60, 1 / 60 + seconds), abs=FRAME * 1.01)


@pytest.mark.parametrize("screen", SCREENS)
def test_a_screen_holds_the_world_for_as_long_as_its_entity_lives(mission, screen):
    SCREENS[screen](mission)
    watch = Watch(mission)
    for _ in range(5):
        mission.frame(0.1)
    assert watch.passed() == pytest.approx((0, 0.5))
    ((owner, _),) = watch.world.each(Screen)
    watch.world.despawn(owner)
    watch.to_next_step()


def test_a_boss_changing_phase_slows_the_world_to_a_fifth(mission):
    go_to_sector(mission, 5)
    (hull,) = mission.scene.world.read(boss_of(mission), Health).hull
    mission.scene.send(Damage(boss_of(mission), hull * 0.8))  # its parts block half
    watch = Watch(mission)
    for _ in range(3):
        watch.to_next_step()
    assert watch.passed() == pytest.approx((0.05, 0.25), abs=0.015)


@pytest.mark.parametrize(("sector", "speed", "scale"), [(4, 1, 1.05), (4, 4, 4.2), (5, 4, 4)])
def test_a_sectors_own_scale_and_the_speed_multiply(mission, sector, speed, scale):
    for number in range(4, sector + 1):
        go_to_sector(mission, number)
    mission.app.speed = speed
    watch = Watch(mission)
    for _ in range(20):
        mission.frame(0.025)
    sim, raw = watch.passed()
    assert (sim, raw) == (pytest.approx(0.5 * scale, abs=1 / 60), pytest.approx(0.5))
