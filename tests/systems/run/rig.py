"""The whole game with no spawner, and a log of the events that a run sends."""

from functools import cache

from msgspec import structs

from components.combat import Health
from components.results import GameOver
from components.rewards import PickCard
from components.run import EndCinematic, ReviveDismissed, ReviveOffered, TierAdvanced
from components.run_definition import Knobs, RunDefinition
from components.screens import PhaseChanged, Refused, RunPhase
from components.sectors import SectorCleared, SectorStarted
from components.ship import Ship
from ecs import App, Clock, system
from ecs.draw.items import Text
from hitstop.controls import bind_controls
from hitstop.game import load_content, new_run
from systems.run.sectors import start_sector
from systems.screens import phase_of

content = cache(load_content)
EVENTS = (
    GameOver,
    PhaseChanged,
    Refused,
    ReviveDismissed,
    ReviveOffered,
    SectorCleared,
    SectorStarted,
    TierAdvanced,
)


class Flight:
    def __init__(self, *, sector=1, autopilot=False, picture=False, hears=(), **definition):
        self.app = App()
        definition = RunDefinition(**{"knobs": Knobs(enemy_count=0, terrain=0)} | definition)
        self.scene = new_run(content(), definition, autopilot=autopilot, picture=picture)
        self.world, self.time = self.scene.world, self.scene.time
        (self.ship,) = self.world.gather(Ship).entities.tolist()
        self.scene.remove_system("spawn_enemies")
        self.heard = {kind: [] for kind in (*EVENTS, *hears)}

        @system(clock=Clock.RAW, run_while_paused=True)
        def listen(tick):
            for kind, events in self.heard.items():
                events += tick.read(kind)

        self.scene.add_system(listen)
        bind_controls(self.app)
        self.app.push(self.scene)
        if sector > 1:
            start_sector(self.scene, sector)
        self.run()

    def __getitem__(self, kind):
        """A component of the ship, or else a resource."""
        return self.world.try_get(self.ship, kind) or self.world.resource(kind)

    @property
    def phase(self):
        return phase_of(self.world)

    @property
    def phases(self):
        return [change.now.name for change in self.heard[PhaseChanged]]

    def tune(self, kind, **fields):
        self.world.add_resource(structs.replace(self[kind], **fields))

    def run(self, seconds=1 / 60, fps=60):
        for _ in range(round(seconds * fps)):
            self.app.frame(1 / fps)

    def do(self, command):
        """Apply a command in a frame that runs no step."""
        self.scene.command(command)
        self.app.frame(0)

    def refuses(self, command):
        before = self.world.digest()
        self.do(command)
        refused = [each.command for each in self.heard[Refused]]
        return refused[-1:] == [command] and self.world.digest() == before

    def until(self, phase):
        """Run to this phase, taking the first card of any reward."""
        for _ in range(300):
            if self.phase is phase:
                return
            if self.phase is RunPhase.LEVELUP:
                self.scene.command(PickCard(0))
            self.app.frame(0.05)
        raise AssertionError(f"stuck in {self.phase.name}: {self.time.active_labels}")

    def die(self):
        self[Health].hull = 0
        self.until(RunPhase.DEAD)

    def get_offer(self):
        self.die()
        self.do(EndCinematic())

    def tap(self, *controls):
        for control in controls:
            self.app.input.set_control(control, 1.0)
            self.app.input.set_control(control, 0.0)
            self.run()

    def texts(self):
        return {item.text: item for item in self.app.canvas.items() if isinstance(item, Text)}
