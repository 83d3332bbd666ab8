"""A ship, the game's definitions, and only the effects' systems and those of damage."""

from functools import cache

import numpy as np

from components.combat import Armour, Health, Shield
from components.effect_rules import Effect, TriggerDef, Triggered
from components.effects import ArtifactDef, FitModule, GainArtifact, ModuleDef, StatusDef
from components.enemies import Enemy
from components.experience import Experience, Streak
from components.run_definition import RunDefinition
from components.ship import Engine, Ship
from components.stats import StatLimits, Stats
from content import effects
from content.mod import STAGES
from ecs import Collider, Position, Velocity
from hitstop.game import load_content, new_run
from systems.combat.areas import land_strikes
from systems.combat.damage import apply_damage
from systems.combat.ship_hits import report_ship_hits
from tests import rig

_OTHERS = {"hits": (land_strikes,), "damage": (apply_damage, report_ship_hits)}


@cache
def stillfire():
    return new_run(load_content(), RunDefinition(), picture=False).world


def named(name):
    kinds = {"artifact": ArtifactDef, "status": StatusDef, "trigger": TriggerDef}
    return stillfire().catalog(kinds[name.partition(".")[0]])[name]


def effect(*actions, when=None, **fields):
    return Effect(actions=actions, when=when and named(f"trigger.{when}"), **fields)


class Rig(rig.Rig):
    def __init__(self, *extra, hears=()):
        by_stage = effects.SYSTEMS | _OTHERS | {"draw": ()}
        systems = [each for stage in STAGES for each in by_stage.get(stage, ())]
        resources = StatLimits(floor=0.2, ceiling=50), Streak(), Experience()
        super().__init__(*systems, *extra, resources=resources, hears=hears)
        effects.start(self.scene)
        for trigger in stillfire().catalog(TriggerDef):
            self.world.catalog(TriggerDef).add(trigger)
        self.ship = self.world.spawn(
            Ship(),
            Stats(),
            Position(),
            Velocity(),
            Engine(thrust=1, turn_rate=1, top_speed=100, drag=1),
            Health(40, maximum=100),
            Shield(20, regen_delay=4, regen_rate=6, dent_share=0.5, fill_time=2, maximum=50),
            Armour(),
        )

    def __getitem__(self, kind):
        return self.world.get(self.ship, kind)

    def send(self, *events, frames=1):
        for event in events:
            self.scene.send(event)
        self.frames(frames)
        return self

    def fit(self, *effects):
        module = ModuleDef(name="module.test", title="", text="", effects=effects)
        self.world.catalog(ModuleDef).add(module)
        return self.send(FitModule(module))

    def gain(self, name, times=1):
        self.world.catalog(ArtifactDef).add(named(name))
        return self.send(*[GainArtifact(named(name))] * times)

    def enemies(self, x, *components, y=0.0, hull=100):
        parts = Enemy(xp=1), Health(hull), Collider(radius=5, layer=2), *components
        return self.world.spawn_batch(len(x), Position.columns(x=x, y=y), *parts)

    def hulls(self, ids):
        return self.world.read(ids, Health).hull.tolist()

    def trigger(self, name, target=None):
        """Set a trigger off, and run the step in which its actions land."""
        target = np.array([self.ship]) if target is None else target
        at = self.world.read(target, Position)
        return self.send(Triggered(f"trigger.{name}", target, at.x, at.y), frames=2)
