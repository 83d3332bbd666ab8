import numpy as np
import pytest

from components.boss_look import BossShow
from components.bosses import Boss
from components.combat import Damage, Health, Invulnerable
from components.effects import ArtifactDef, GainArtifact
from components.rewinding import LifelineUsed
from components.run_definition import Knobs, RunDefinition
from components.screens import PhaseChanged, RunPhase
from components.sectors import Course, Sector
from components.ship import Ship
from ecs import App, Clock, Rewound, system
from ecs.draw.items import Text
from ecs.replay import Playback, Recorder, Replay
from hitstop.game import new_run
from hitstop.saved_run import SavedRun
from hitstop.simulate import play_out
from systems.run.sectors import start_sector
from systems.screens import open_screen, phase_of
from tests.hitstop.shortcuts import write_run

ARTIFACT = "artifact.second_hand"


class Flight:
    """The ship takes a fatal hit whenever it is at one of the `fatal` steps."""

    def __init__(self, content, *fatal, held=True, picture=False):
        definition = RunDefinition(seed=3, artifacts=(ARTIFACT,) * held, knobs=Knobs(xp=0.0))
        self.app, self.scene = App(), new_run(content, definition, autopilot=True, picture=picture)
        self.world, self.time, self.rewind = self.scene.world, self.scene.time, self.scene.rewind
        (self.ship,) = self.world.gather(Ship).entities.tolist()
        self.world.remove(self.ship, Invulnerable)
        self.arrivals = []

        @system(clock=Clock.SIM)
        def strike(tick):
            self.arrivals += tick.read(Rewound)
            if tick.time.steps in fatal:
                for _ in "shield", "hull":
                    tick.send(Damage(np.array([self.ship]), 1e6))

        self.scene.add_system(strike, stage="hits", after="actions", before="damage")

    def until(self, condition, dt=0.1):
        if not self.app.scenes:
            self.app.push(self.scene)
        for _ in range(1000):
            if condition():
                return self
            self.app.frame(dt)
        raise AssertionError("it never happened")

    def to_step(self, step):
        return self.until(lambda: self.time.steps >= step)

    @property
    def is_dead(self):
        return phase_of(self.world) is RunPhase.DEAD


def test_a_fatal_hit_goes_back_three_seconds_and_the_next_is_fatal(stillfire):
    flight = Flight(stillfire, 192)
    flight.until(lambda: flight.arrivals, dt=0.05)
    assert (flight.arrivals, flight.is_dead) == ([Rewound(180)], False)
    health = flight.to_step(20).world.get(flight.ship, Health)
    assert (health.hull, flight.world.has(flight.ship, Invulnerable)) == (health.maximum, True)
    assert flight.rewind.nbytes == 0
    flight.until(lambda: flight.is_dead)
    assert (flight.time.steps, len(flight.arrivals)) == (192, 1)


def test_it_comes_back_with_the_next_sector_and_never_leads_into_the_last(stillfire):
    flight = Flight(stillfire, 60).to_step(12)
    start_sector(flight.scene, 2)
    flight.until(lambda: flight.arrivals)
    assert (flight.arrivals, flight.world.resource(LifelineUsed).sector) == ([Rewound(47)], 2)
    assert flight.to_step(30).rewind.nbytes == 0
    start_sector(flight.scene, 3)
    assert flight.to_step(40).rewind.nbytes > 0


def test_a_boss_that_fell_just_before_is_back_with_its_bar(stillfire):
    flight = Flight(stillfire, picture=True)
    sectors = flight.world.resource(Course).sectors
    start_sector(flight.scene, next(n for n, each in enumerate(sectors, 1) if each.boss))
    (boss,) = flight.to_step(12).world.gather(Boss).entities.tolist()
    flight.scene.send(Damage(np.array([boss]), 1e9))
    flight.until(lambda: flight.world.resource(Sector).cleared, dt=1 / 60)
    flight.world.get(flight.ship, Health).hull = 0
    world = flight.until(lambda: flight.arrivals).world
    assert (world.resource(Sector).cleared, phase_of(world)) == (False, RunPhase.PLAYING)
    assert world.resource(BossShow).fight is world.get(boss, Boss).fight


def test_it_saves_the_ship_even_with_no_past_to_go_back_to(stillfire):
    flight = Flight(stillfire, 13).to_step(12)
    flight.scene.restore(flight.scene.snapshot())  # as continuing a run does
    flight.to_step(18)
    assert (flight.is_dead, flight.arrivals) == (False, [Rewound(0)])
    assert flight.world.has(flight.ship, Invulnerable)
    assert flight.world.resource(LifelineUsed).sector == 1


def test_nothing_is_recorded_until_it_is_held(stillfire):
    flight = Flight(stillfire, held=False).to_step(12)
    assert flight.rewind.nbytes == 0
    flight.scene.send(GainArtifact(flight.world.catalog(ArtifactDef)[ARTIFACT]))
    assert flight.to_step(24).rewind.recorded == pytest.approx(11 / 60)


def test_a_screen_that_the_fatal_step_opens_is_closed_and_the_host_told(stillfire):
    flight, phases = Flight(stillfire, 10), []

    @system(clock=Clock.SIM, run_if=lambda tick: tick.time.steps == 10)
    def interrupt(tick):
        open_screen(tick.world, RunPhase.LEVELUP, "cards")

    @system(clock=Clock.RAW)
    def listen(tick):
        phases.extend(change.now for change in tick.read(PhaseChanged))

    flight.scene.add_system(interrupt, before="finish", after="aftermath")
    flight.scene.add_system(listen)
    flight.until(lambda: flight.rewind.progress)
    assert phases == [RunPhase.LEVELUP, RunPhase.PLAYING]


def test_one_digest_at_any_frame_rate_with_the_picture_and_in_a_replay(stillfire, tmp_path):
    def digest(dt, picture):
        flight = Flight(stillfire, 40, picture=picture)
        recorder = Recorder(flight.app, flight.scene, digest_every=10)
        flight.until(lambda: (flight.rewind.progress or 0) > 0.5, dt)
        words = [item.text for item in flight.app.canvas.items() if isinstance(item, Text)]
        assert ("REWIND" in words) == picture
        play_out(flight.app, flight.scene, 60, dt)
        recorder.save(tmp_path / "run")
        assert (flight.time.steps, len(flight.arrivals)) == (60, 1)
        return flight.world.digest()

    (expected,) = {digest(1 / 144, False), digest(1 / 60, False), digest(0.07, True)}
    again = Flight(stillfire, 40, picture=True)
    assert Playback(Replay.load(tmp_path / "run"), again.scene).verify() is None
    assert again.world.digest() == expected


def test_a_save_on_the_way_back_has_arrived_and_spent_the_charge(stillfire, tmp_path):
    flight = Flight(stillfire, 20)
    flight.until(lambda: (flight.rewind.progress or 0) > 0.3)
    write_run(flight.scene, tmp_path / "run.save", "token")
    app, (scene, _) = App(), SavedRun.read(tmp_path / "run.save").resume(stillfire, picture=False)
    app.push(scene)
    assert (scene.time.steps, scene.world.resource(LifelineUsed).sector) == (1, 1)
    app.frame(0.1)
    assert scene.world.has(flight.ship, Invulnerable)
