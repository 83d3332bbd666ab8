"""The whole game with an empty field, in which a test stands happenings by hand."""

import numpy as np

from components.enemies import Enemy, Summon
from components.happenings import EventCompleted, EventStarted, Happening, HappeningDef
from components.rewards import CardTaken, RewardShown
from components.weapons import Weapon
from ecs import Position, Prefab, Velocity
from systems.happenings.placement import spawn_happening
from tests.systems.run.rig import Flight


class Visit(Flight):
    """The ship is unarmed, so whatever is harmed was harmed by a happening."""

    def __init__(self, **options):
        super().__init__(hears=(EventStarted, EventCompleted, RewardShown, CardTaken), **options)
        self.world.despawn_batch(self.all(Weapon))

    @property
    def completed(self):
        return [done.happening.name for done in self.heard[EventCompleted]]

    def all(self, *kinds):
        return self.world.gather(*kinds).entities.tolist()

    def kind(self, name):
        return self.world.catalog(HappeningDef)[f"happening.{name}"]

    def stand(self, name, x=0.0, y=0.0, charge=0.0):
        entity = spawn_happening(self.world, self.kind(name), x, y)
        self.world.get(entity, Happening).charge = charge
        return entity

    def trigger(self, name):
        """Fly into a nearly charged ring by the keys, and stay until it is done."""
        count = len(self.completed) + 1
        self.stand(name, self[Position].x + self.kind(name).radius + 5, charge=0.95)
        self.app.input.press("right", 1.0)
        self.run(0.25)
        self.app.input.press("right", 0.0)
        self.until_completed(count, within=1)
        self[Velocity].x = 0
        self.run(3 / 60)

    def until_completed(self, count=1, *, within):
        for _ in range(round(within * 60)):
            if len(self.completed) >= count:
                return
            self.run()
        raise AssertionError(f"only {self.completed} completed")

    def until_step(self, step):
        """Through the freeze of an upgrade's show."""
        for _ in range(300):
            if self.time.steps < step:
                self.run()

    def summon(self, *places, enemy="orb"):
        before, (x, y) = set(self.all(Enemy)), np.array(places, float).T
        self.scene.send(Summon(self.world.catalog(Prefab)[f"enemy.{enemy}"], x, y))
        self.run(2 / 60)
        return sorted(set(self.all(Enemy)) - before)
