import math
from dataclasses import dataclass, field
from enum import Enum
from typing import Annotated

import pytest
from msgspec import Meta, Struct

from ecs import F32, Blend, Component, Entity, Image, NonNegative, Position, Ref, Sprite
from ecs.devtools.inspector.selection import Selection
from tests.ecs.desk import Desk
from tests.ecs.rig import Rig

DOT, BOX = Image.circle(3), Image.rect(4, 4)


class Gun(Component):
    heat: NonNegative = 0.0
    aim: F32 = 0.0
    shells: int = 3
    armed: bool = False
    target: Entity = 0
    blend: Blend = Blend.NORMAL
    shot: Ref[Image] = DOT


class Mood(Enum):
    CALM = "c"
    ANGRY = "a"


class Rules(Struct, frozen=True):
    waves: list[int]


class Tuning(Struct):
    volume: Annotated[float, Meta(ge=0, le=1)] = 1.0


@dataclass
class Pilot:
    name: str = "Ace"
    luck: float = 0
    mood: Mood = Mood.CALM
    rank: int | None = None
    bag: dict = field(default_factory=lambda: {"coins": [1, 2]})
    tuning: Tuning = field(default_factory=Tuning)
    rules: Rules = field(default_factory=lambda: Rules([5]))

    def __post_init__(self):
        assert self.luck < 7, "nobody is that lucky"


class Plain:
    def __init__(self):
        self.x, self.me = 0, self


@pytest.fixture
def selection():
    rig = Rig()
    rig.world.catalog(Image).add(BOX)
    selection = Selection(rig.scene, rig.world.spawn(Gun(), Pilot(), Plain()))
    selection.rig = rig
    return selection


def value_at(selection, path):
    value = selection.rig.world.get(selection.entity, path[0])
    for key in path[1:]:
        value = value[key] if isinstance(value, dict | list) else getattr(value, key)
    return value


@pytest.mark.parametrize(
    ("path", "text", "value"),
    [
        ((Gun, "heat"), " .5 ", 0.5),
        ((Gun, "shells"), "0xFF", 255),
        ((Gun, "shells"), "010", 10),
        ((Gun, "armed"), "On", True),
        ((Gun, "target"), "#1", 1),
        ((Gun, "blend"), "add", Blend.ADD),
        ((Gun, "shot"), BOX.name, BOX),
        ((Gun, "shot"), "none", None),
        ((Pilot, "name"), " 12 é", " 12 é"),
        ((Pilot, "luck"), "1.5", 1.5),
        ((Pilot, "mood"), "ANGRY", Mood.ANGRY),
        ((Pilot, "rank"), "4", 4),
        ((Pilot, "bag", "coins", 1), "9", 9),
        ((Pilot, "tuning", "volume"), "0.5", 0.5),
        ((Plain, "me", "me", "x"), "2.5", 2.5),
    ],
)
def test_a_field_takes_a_value_of_its_own_type_and_can_be_undone(selection, path, text, value):
    before = value_at(selection, path)
    undo = selection.edit(path, text)
    assert (value_at(selection, path), type(value_at(selection, path))) == (value, type(value))
    undo()
    assert value_at(selection, path) == before


@pytest.mark.parametrize(
    ("path", "text", "message"),
    [
        ((Gun, "heat"), "", "Gun.heat must be a finite number, not ''"),
        ((Gun, "heat"), "inf", "must be a finite number"),
        ((Gun, "heat"), "-1", "Gun.heat must be finite and at least 0"),
        ((Gun, "aim"), "1e39", "is a 32-bit float and cannot hold 1e39"),
        ((Gun, "shells"), "1.5", "must be a whole number"),
        ((Gun, "shells"), "9" * 30, "is a 64-bit int"),
        ((Gun, "target"), "77", "there is no entity 77"),
        ((Gun, "blend"), "mix", "must be one of normal, add"),
        ((Gun, "shot"), "cube", "must be one of none, rect"),
        ((Pilot, "luck"), "7", "nobody is that lucky"),
        ((Pilot, "rank"), "high", "Pilot.rank must be a whole number"),
        ((Pilot, "tuning", "volume"), "2", "Pilot.tuning.volume cannot be 2"),
        ((Pilot, "rules", "waves", 0), "1", "cannot be edited"),
        ((Pilot, "bag"), "1", "cannot be edited"),
    ],
)
def test_a_bad_value_is_named_and_changes_nothing(selection, path, text, message):
    before = selection.rig.world.digest()
    with pytest.raises(ValueError, match=message):
        selection.edit(path, text)
    assert selection.rig.world.digest() == before


def test_fields_are_typed_in_the_panel():
    rig = Rig()
    ship = rig.world.spawn(Position(), Gun(), Sprite(DOT, last_x=0, last_y=0))
    desk = Desk(rig.app)
    desk.press("f3", "f5")
    desk.click_at(640, 360)
    desk.click("armed")
    desk.edit("shells", "many")
    assert "Gun.shells must be a whole number, not 'many'" in desk.texts
    desk.enter("12")
    desk.click("heat")
    desk.type("5")
    desk.press("escape")
    desk.edit("x", "30")
    assert rig.world.get(ship, Gun) == Gun(shells=12, armed=True)
    assert rig.world.get(ship, Position).x == 30
    assert math.isnan(rig.world.get(ship, Sprite).last_x)  # so it is drawn there at once


def test_resources_can_be_edited_too():
    rig = Rig()
    tuning = rig.world.add_resource(Tuning())
    desk = Desk(rig.app)
    desk.press("f3")
    desk.click("Resources")
    desk.click("Tuning")
    desk.edit("volume", "0.25")
    assert tuning.volume == 0.25
