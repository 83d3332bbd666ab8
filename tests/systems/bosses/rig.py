"""A boss and an unarmed ship, with the systems of the fight and little else."""

from functools import cache

import numpy as np

from components.boss_attacks import AttackDue
from components.bosses import (
    Boss,
    BossDefeated,
    BossEnraged,
    BossIntro,
    BossPartDestroyed,
    BossPhase,
)
from components.combat import Damage, Health, Immortal
from components.enemies import Killed, Summon
from components.run_definition import RunDefinition
from components.sectors import Difficulty, SectorDef, SectorStarted
from components.ship import Ship
from content import bosses, combat
from ecs import App, Clock, Position, Prefab, system
from ecs.draw.items import Sprites, Text
from hitstop.game import load_content, new_run
from tests.rig import Rig

stillfire = cache(load_content)

OWN = [each for subject in (bosses, combat) for stage in subject.SYSTEMS.values() for each in stage]
BORROWED = {"fly_ship", "notice_ship", "destroy_enemies", "land_bullets", "follow_ship"}
KEPT = set(Rig(*OWN).scene.systems) - {"start_hit_stops", "listen"} | BORROWED
HEARD = (
    AttackDue,
    BossIntro,
    BossPhase,
    BossPartDestroyed,
    BossEnraged,
    BossDefeated,
    Killed,
    Summon,
)


class Fight:
    def __init__(self, name="boss.sovereign", *, content=None, picture=False, keep=(), **knobs):
        definition = RunDefinition(seed=1)
        self.app, self.scene = App(), new_run(content or stillfire(), definition, picture=picture)
        self.world, self.time = self.scene.world, self.scene.time
        for each in set(self.scene.systems) - KEPT - set(keep):
            self.scene.remove_system(each)
        self.ship = int(self.world.gather(Ship).entities[0])
        self.world.add(self.ship, Immortal())
        self.heard = {kind: [] for kind in HEARD}

        @system(clock=Clock.RAW)
        def listen(tick):
            for kind, events in self.heard.items():
                events += tick.read(kind)

        self.scene.add_system(listen)
        self.app.push(self.scene)
        self.world.add_resource(Difficulty(**knobs))
        sector = SectorDef(name="test", title="", duration=1, boss=self.prefab(name))
        self.scene.send(SectorStarted(3, sector))
        self.run()
        self.boss = self.heard[BossIntro][0].boss

    def __getitem__(self, kind):
        """A component of the boss."""
        return self.world.get(self.boss, kind)

    def prefab(self, name):
        return self.world.catalog(Prefab)[name]

    def run(self, seconds=1 / 60, frame=1 / 60):
        for _ in range(round(seconds / frame)):
            self.app.frame(frame)

    def hit(self, amount, **how):
        """Deal what it takes to get this much past the parts."""
        self.scene.send(Damage(np.array([self.boss]), amount / (1 - self[Boss].cover), **how))

    def cut_to(self, share):
        self.hit(self[Health].hull - share * self[Health].maximum)
        self.run()

    def only(self, *components):
        """Replace the boss's attacks with one."""
        self.disarm()
        self.world.spawn(*components, parent=self.boss)

    def disarm(self):
        for child in self.world.children(self.boss):
            self.world.despawn(child)

    def place_ship(self, x, y):
        self.world.get(self.ship, Position).x, self.world.get(self.ship, Position).y = x, y

    def count(self, *kinds):
        return len(self.world.gather(*kinds))

    @property
    def phase(self):
        return self[Boss].fight.phase(self[Boss].phase)

    def words(self):
        return [item.text for item in self.app.canvas.items() if isinstance(item, Text)]

    def drawn(self, name):
        """The place on the screen of each sprite of this image."""
        return [
            (x, y)
            for item in self.app.canvas.items()
            if isinstance(item, Sprites)
            for index, x, y in zip(item.image, item.x.tolist(), item.y.tolist(), strict=True)
            if item.images[index].name == name
        ]
