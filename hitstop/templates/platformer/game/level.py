from dataclasses import dataclass

from ecs import Add, Animation, CameraTarget, Clock, Component, Despawn, Position, Prefab, Repeat
from ecs import Sequence, Solid, Tick, TimeZone, Trigger, TriggerEntered, TweenBy, TweenTo, Wait
from ecs import WaitForPress, easing, system

from .art import CHIME, LEVEL, SHEET
from .hero import Hero


class Coin(Component): ...


class Story(Component): ...


class Flag(Component): ...


@dataclass
class Caption:
    text: str


UP, DOWN = (TweenBy(Position, 2, y=y, ease=easing.in_out_sine) for y in (-90, 90))
SHAFT = Sequence(Repeat(Wait(1), UP, Wait(1), DOWN))
LIFT = Prefab("lift", (Solid(32, 6, one_way=True), SHAFT, Animation(SHEET["lift"])))
COIN = Prefab("coin", (Coin(), Trigger(radius=6), Animation(SHEET["coin"])))
GLASS = Prefab("hourglass", (TimeZone(0.4, radius=56), Animation(SHEET["hourglass"])))
FLAG = Prefab("flag", (Flag(), Trigger(8, 30), Animation(SHEET["flag"])))
STORY = Prefab("story", (Story(), Trigger(1, 1)))  # the map gives it its size
SPAWN = {"lift": LIFT, "coin": COIN, "hourglass": GLASS, "flag": FLAG, "story": STORY}

SIGHT = LEVEL.object("hourglass")
PAN = TweenTo(Position, 1.2, x=SIGHT.x, y=SIGHT.y, ease=easing.smoothstep)
LINES = "Time runs slow near the hourglass. →", "If it goes badly, hold rewind. →"
TALK = [(Add(Caption(line)), WaitForPress("jump")) for line in LINES]
CUTSCENE = Sequence(PAN, TALK, Despawn(), freeze=True, skip_on="attack")


@system(clock=Clock.SIM)
def touch(tick: Tick) -> None:
    world = tick.world
    for entered in tick.read(TriggerEntered):
        for coin, hero in entered.pairs(world, Coin, Hero):
            world.get(hero, Hero).coins += 1
            world.despawn(coin)
            tick.audio.play(CHIME, clock=Clock.SIM, volume=0.4)
        for story, hero in entered.pairs(world, Story, Hero):
            world.despawn(story)
            at = world.get(hero, Position)
            world.spawn(Position(at.x, at.y), CameraTarget(smoothing=0.1), CUTSCENE)


@system(clock=Clock.SIM)
def fall(hero: Hero, at: Position, tick: Tick) -> None:
    if hero.hearts <= 0 or at.y > LEVEL.size[1]:
        hero.hearts = 0
        tick.time.freeze(owner=tick.world.spawn(Caption("Hold rewind to undo that.")))
