"""A small game with a field of every type, and short ways to write mods for it."""

import enum
import io
import zipfile
from dataclasses import dataclass, field
from typing import Annotated

import pygame
from msgspec import Meta, Struct

from ecs import F32, Component, NonNegative, Prefab, Ref, Scene, Sound
from ecs.mods import Action


class Mood(enum.IntEnum):
    CALM = 0
    ANGRY = 1


class Health(Component):
    hull: NonNegative
    armour: int = 0


class Chase(Component):
    speed: F32 = 10.0
    mood: Mood = Mood.CALM
    flies: bool = False


class Drops(Component):
    loot: Ref[Prefab]


@dataclass
class Label:
    text: str = ""
    tags: list[str] = field(default_factory=list)


class Badge(Struct, frozen=True):
    rank: int = 0


class Heal(Action):
    hull: float


class Shout(Action):
    text: str = "hey"


class Item(Struct, frozen=True):
    name: str
    price: Annotated[int, Meta(ge=0, le=1000)] = 1
    actions: tuple[Action, ...] = ()
    summons: Prefab | None = None
    needs: "Item | None" = None
    sound: Sound | None = None
    size: tuple[int, int] = (1, 1)


class Rules(Struct):
    waves: list[Prefab]
    least: float = 1.0
    most: float = 9.0
    odds: dict[str, float] = {}

    def __post_init__(self):
        if self.least > self.most:
            raise ValueError("least is more than most")


def setup(mod):
    mod.component(Health, Chase, Drops, Label, Badge)
    mod.action(Heal, Shout)
    mod.prefabs("enemy", requires=[Health])
    mod.definitions("item", Item)
    mod.settings("rules", Rules)


DEFINITIONS = """
[enemy.base]
abstract = true
position = {}
health = { hull = 1, armour = 2 }

[enemy.orb]
extend = "enemy.base"
health = { hull = 20 }
chase = { speed = 30 }
sprite = { image = "dot" }

[enemy.bat]
extend = "enemy.orb"
chase = { flies = true, mood = "angry" }
drops = { loot = "enemy.orb" }
label = { text = "Bat", tags = ["small"] }

[item.potion]
price = 10
actions = [{ action = "heal", hull = 5 }, { action = "shout" }]

[rules]
waves = ["enemy.orb", "enemy.bat"]
odds = { rain = 0.5 }
"""


def png(color=(255, 0, 0), size=(2, 2)):
    surface, file = pygame.Surface(size), io.BytesIO()
    surface.fill(color)
    pygame.image.save(surface, file, "png")
    return file.getvalue()


def manifest(mod_id, **lists):
    lines = [f"{key} = {value!r}\n" for key, value in lists.items()]
    return "".join([f'id = "{mod_id}"\nversion = "1"\n', *lines])


def write_files(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


def write_zip(path, files, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", compression) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def scene_of(content):
    scene = Scene(seed=1)
    content.install(scene)
    return scene


def world_of(content):
    assert content.errors == []
    return scene_of(content).world


def template(content, name, kind):
    return world_of(content).catalog(Prefab)[name].try_get(kind)


def values(content, name):
    assert content.errors == []
    return {row.key: row.value for row in content.explain(name)}


def ids(mods):
    return [mod.id for mod in mods]


def only(problems):
    assert len(problems) == 1, problems
    return problems[0]
