"""A whole run whose pools hold only a few plain cards, whatever the game's tuning."""

import math
from functools import cache

from msgspec.structs import replace

from components.actions import Boost, Repair
from components.effects import ArtifactDef
from components.rewards import CategoryDef, Family, QueueReward, Rewards, RewardScreen, UpgradeDef
from components.run_definition import RunDefinition
from components.screens import Refused
from components.ship import Ship
from components.weapons import Equip, Weapon, WeaponDef, WeaponLevel
from ecs import App, Clock, system
from hitstop.controls import bind_controls
from hitstop.game import load_content, new_run
from systems.rewards.hand import cards_of, open_reward_screen
from systems.weapons.offers import mounted

_content = cache(load_content)
POOLS = (WeaponDef, UpgradeDef, ArtifactDef)


class Rig:
    """The ship has `gun0`. There are six guns, a `legend` of the first two, and four relics."""

    def __init__(self, seed=1, picture=False, autopilot=False):
        self.app = App()
        self.scene = new_run(
            _content(), RunDefinition(seed=seed), picture=picture, autopilot=autopilot
        )
        self.world, self.time = self.scene.world, self.scene.time
        self.rewards = self.world.resource(Rewards)
        (self.ship,) = self.world.gather(Ship).entities.tolist()
        self.refusals = self.listen(Refused)
        bind_controls(self.app)
        self.app.push(self.scene)
        self.step()  # in which the ship is fitted out
        self._stock()

    def _stock(self):
        gun = mounted(self.world)[0].kind
        upgrade, relic = (next(iter(self.world.catalog(kind))) for kind in POOLS[1:])
        self.empty(*POOLS)
        levels = tuple(WeaponLevel(damage=damage, period=1, speed=300) for damage in (10, 14))
        guns = [self.add(gun, f"gun{n}", levels=levels, merged_from=()) for n in range(6)]
        self.add(gun, "legend", levels=levels[1:], merged_from=tuple(guns[:2]))
        self.world.despawn_batch(self.world.children(self.ship))
        self.world.spawn(Weapon(guns[0]), parent=self.ship)
        for name, category, action in (
            ("damage", "offence", Boost(stat="damage", amount=0.2)),
            ("speed", "utility", Boost(stat="speed", amount=0.1)),
            ("repair", "defence", Repair(hull=40)),
        ):
            category = self.world.catalog(CategoryDef)[f"category.{category}"]
            self.add(upgrade, name, actions=(action,), category=category, limit=0)
        for n in range(4):
            self.add(relic, f"relic{n}")

    def add(self, like, name, **fields):
        made = replace(like, **{"name": name, "title": name, "weight": 1.0} | fields)
        self.world.catalog(type(like)).add(made)
        return made

    def empty(self, *kinds, but=()):
        for kind in kinds:
            for each in list(self.world.catalog(kind)):
                if each.name not in but:
                    self.world.catalog(kind).add(replace(each, weight=0.0))

    def listen(self, kind):
        heard = []

        def listener(tick):
            heard.extend(tick.read(kind))

        listener.__name__ = listener.__qualname__ = f"hear_{kind.__name__}"
        self.scene.add_system(system(clock=Clock.RAW)(listener))
        return heard

    def run(self, seconds=1 / 60):
        frames = math.ceil(seconds / 0.1)
        for _ in range(frames):
            self.app.frame(seconds / frames)

    def step(self):
        """Run to the next step, through any show."""
        steps = self.time.steps
        for _ in range(600):
            self.run()
            if self.time.steps > steps:
                return
        raise AssertionError(f"stuck: {self.time.active_labels}")

    def equip(self, *names):
        for name in names:
            self.scene.send(Equip(self.world.catalog(WeaponDef)[name]))
        self.step()

    def open(self, *families):
        for family in families or [Family.LEVEL_UP]:
            self.scene.send(QueueReward(family))
        self.step()
        return self

    def do(self, *commands):
        for command in commands:
            self.scene.command(command)
        self.run()

    def tap(self, *controls):
        for control in controls:
            self.app.input.set_control(control, 1.0)
            self.app.input.set_control(control, 0.0)
            self.run()

    @property
    def screen(self):
        return self.world.try_get(open_reward_screen(self.world), RewardScreen)

    @property
    def cards(self):
        return cards_of(self.world, open_reward_screen(self.world))

    @property
    def names(self):
        return [card.subject.name for card in self.cards]

    @property
    def commands(self):
        return [command for _, command in self.scene.command_log]

    @property
    def guns(self):
        return {weapon.kind.name: weapon.level for weapon in mounted(self.world)}
