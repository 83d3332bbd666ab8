"""The game's definitions and resources, with no entities and only the systems under test."""

from functools import cache

import numpy as np

from components.combat import Hurt
from components.enemies import Killed
from components.rewards import Card, Family, PickCard, RewardScreen, UpgradeDef
from components.run_definition import RunDefinition
from components.ship import Ship
from components.weapons import WeaponDef
from ecs import App, Clock, Image, Position, Sprite, TimeEffect, system
from ecs.draw.items import Sprites, Text
from hitstop.controls import bind_controls
from hitstop.game import load_content, new_run

_content = cache(load_content)


@cache
def stillfire():
    """A whole game's scene, to borrow definitions from."""
    return new_run(_content(), RunDefinition(seed=0))


def weapon(name):
    return next(w for w in stillfire().world.catalog(WeaponDef) if w.name.endswith(name))


def upgrade(name):
    return next(u for u in stillfire().world.catalog(UpgradeDef) if u.name.endswith(name))


def hurt(*targets, shield=0.0, hull=0.0, broke=False, drain=False, x=0.0, y=0.0):
    columns = (np.full(len(targets), value) for value in (shield, hull, broke, x, y))
    return Hurt(np.array(targets), *columns, not drain)


def killed(count):
    spread, ten = np.linspace(-100, 100, count), np.full(count, 10.0)
    return Killed(np.arange(count), spread, spread, ten, ten, np.full(count, 0xB36BFF))


class Rig:
    def __init__(self, *systems):
        self.app, self.scene = App(), new_run(_content(), RunDefinition(chests=()))
        self.world, self.canvas = self.scene.world, self.app.canvas
        for name in self.scene.systems:
            self.scene.remove_system(name)
        self.world.despawn_batch(self.world.gather(Ship).entities)
        self.scene.core.handlers[PickCard] = lambda tick, pick: None
        for each in systems:
            self.scene.add_system(each)
        bind_controls(self.app)
        self.app.push(self.scene)

    def __getitem__(self, kind):
        return self.world.resource(kind)

    def spawn(self, image, *components, x=0.0, y=0.0):
        sprite = Sprite(self.world.catalog(Image)[image])
        return self.world.spawn(Position(x, y), sprite, *components)

    def ship(self, *components, throttle=0.0, **where):
        return self.spawn("ship", Ship(throttle=throttle), *components, **where)

    def reward(self, count=3, offer=None):
        screen = self.world.spawn(RewardScreen(Family.LEVEL_UP), TimeEffect(factor=0))
        for slot in range(count):
            card = Card(slot, level=1, upgrade=offer or upgrade("damage"))
            self.world.spawn(card, parent=screen)
        return screen

    def listen(self, kind):
        heard = []
        listener = system(clock=Clock.RAW, run_while_paused=True)
        self.scene.add_system(listener(lambda tick: heard.extend(tick.read(kind))))
        return heard

    def run(self, seconds=1 / 60):
        for _ in range(round(seconds * 60)):
            self.app.frame(1 / 60)

    def tap(self, *controls):
        """Press and release each control, a frame apart."""
        for control in controls:
            self.app.input.set_control(control, 1.0)
            self.app.input.set_control(control, 0.0)
            self.run()

    def hover(self, label):
        """Put the pointer on the text that reads `label`."""
        text = next(text for text in self.texts() if text.text == label)
        self.app.input.move_pointer(text.x, text.y)
        self.run()

    @property
    def picks(self):
        return [pick.slot for _, pick in self.scene.command_log]

    def texts(self):
        return [item for item in self.canvas.items() if isinstance(item, Text)]

    def words(self):
        return [text.text for text in self.texts()]

    def drawn(self, name, field="x"):
        """One field of every sprite of this image in the last frame."""
        return [
            value
            for item in self.canvas.items()
            if isinstance(item, Sprites)
            for index, value in zip(item.image, getattr(item, field).tolist(), strict=True)
            if item.images[index].name == name
        ]
