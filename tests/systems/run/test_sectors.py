import pytest

from components.bosses import Arena, Boss
from components.combat import Health, Invulnerable
from components.results import GameOver
from components.rewards import Family, QueueReward, Rewards
from components.run import Run
from components.run_definition import Knobs
from components.screens import PhaseChanged, RunPhase
from components.sectors import (
    Charging,
    Course,
    Difficulty,
    LeaveSector,
    Pressure,
    Sector,
    SectorCleared,
    SectorStarted,
)
from ecs import Position, Velocity
from tests.systems.run.rig import Flight

HALF_A_SECOND = Knobs(duration=0.5 / 240)


def kill_boss(flight):
    flight.world.write(flight.world.gather(Boss).entities, Health, hull=0.0)


def test_an_open_sector_ends_on_the_step_that_its_timer_does():
    flight = Flight(knobs=HALF_A_SECOND)
    flight.run(28 / 60)
    assert flight.heard[SectorCleared] == []
    flight.run()
    assert (flight.time.steps, flight.phase) == (30, RunPhase.PLAYING)
    assert flight.heard[SectorCleared] == [SectorCleared(1, last=False)]


def test_overtime_raises_the_pressure_until_nothing_charges_and_then_comes_off():
    flight = Flight(knobs=HALF_A_SECOND)
    usual, pressure = flight[Difficulty].enemy_count, flight[Pressure]
    event = flight.world.spawn(Charging())
    flight[Sector].elapsed = 0.5 + pressure.overtime_ramp / 2 - 1 / 60
    flight.run()
    assert not flight[Sector].cleared
    halfway = (1 + pressure.overtime.enemy_count) / 2
    assert flight[Difficulty].enemy_count == pytest.approx(usual * halfway)
    flight.world.despawn(event)
    flight.until(RunPhase.LEVEL_ADVANCE)
    flight.do(LeaveSector())
    assert flight[Difficulty] == Flight(sector=2, knobs=HALF_A_SECOND)[Difficulty]


def test_every_queued_reward_comes_before_the_advance():
    flight = Flight()
    flight[Sector].elapsed = 240
    for _ in range(2):
        flight.scene.send(QueueReward(Family.LEVEL_UP))
    flight.until(RunPhase.LEVEL_ADVANCE)
    assert flight[Rewards].taken == 3
    assert flight.phases == [*["LEVELUP", "PLAYING"] * 3, "LEVEL_ADVANCE"]


def test_the_advance_fades_on_raw_time_then_clears_the_field_and_centres_the_ship():
    flight = Flight()
    flight.app.speed = 4
    flight[Sector].elapsed = 240
    flight.until(RunPhase.LEVEL_ADVANCE)
    flight[Position].x, flight[Velocity].x = 500, 90
    droid = flight.world.spawn(Position(530, 0), parent=flight.ship)
    rock, steps = flight.world.spawn(Position(9, 9)), flight.time.steps
    flight.run(flight[Course].fade_time - 0.1)
    assert (flight.phase, flight.time.steps) == (RunPhase.LEVEL_ADVANCE, steps)

    flight.do(LeaveSector())
    assert (flight[Position].x, flight[Velocity].x) == (0, 0)
    assert flight.world.get(droid, Position).x == 30
    assert not flight.world.exists(rock)
    assert flight[Invulnerable].left == flight[Course].invulnerable_for
    assert (flight[Sector].number, flight[Sector].elapsed) == (2, 0)
    assert flight.time.effective_scale == 4
    assert flight.refuses(LeaveSector())


def test_a_boss_sector_ignores_the_timer_and_ends_on_the_kill():
    flight = Flight(sector=3, knobs=Knobs(duration=0))
    flight.run(0.2)
    assert (flight[Sector].cleared, flight[Sector].overtime) == (False, 0)
    kill_boss(flight)
    flight.until(RunPhase.LEVEL_ADVANCE)
    assert flight.heard[SectorCleared] == [SectorCleared(3, last=False)]
    assert not len(flight.world.gather(Arena))


def test_five_sectors_lead_to_a_victory_and_one_game_over():
    flight, scales = Flight(knobs=Knobs(duration=0)), []
    for _ in range(4):
        flight.until(RunPhase.PLAYING)
        scales.append(flight.time.scale)
        kill_boss(flight)
        flight.until(RunPhase.LEVEL_ADVANCE)
    flight.until(RunPhase.PLAYING)
    scales.append(flight.time.scale)
    kill_boss(flight)
    flight.until(RunPhase.RESULTS)
    flight.run(1)

    started = [each.sector for each in flight.heard[SectorStarted]]
    bosses = [sector.boss and sector.boss.name for sector in started]
    assert bosses == [None, None, "boss.warden", None, "boss.sovereign"]
    assert scales == [sector.time_scale for sector in started]
    assert flight.phases[-2:] == ["COMPLETE", "RESULTS"]
    changes = flight.heard[PhaseChanged]
    assert [change.was for change in changes[1:]] == [change.now for change in changes[:-1]]
    (over,) = flight.heard[GameOver]
    assert (flight[Run].outcome, over.results.outcome) == ("won", "won")
    assert (over.results.progression.sectors_cleared, over.results.combat.bosses) == (5, 2)
