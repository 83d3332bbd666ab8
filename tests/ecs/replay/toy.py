"""A small game in which input, commands, raw time and chance all bear on the result."""

import random
from dataclasses import dataclass

from msgspec import Struct

from ecs import App, Clock, Component, Phase, Position, Scene, Velocity, move, system
from ecs.replay import Playback, Recorder, Replay


class Rules(Struct, frozen=True):
    thrust: float = 100.0
    gust_at: int = 1000
    toll_at: int = 1000
    fail_at: int = 1000
    roll_at: int = 1000
    mark_at: int = 1000
    fine_at: int = 1000


@dataclass
class Purse:
    coins: int = 0


@dataclass
class Pay:
    coins: int


class Marked(Component):
    pass


def build(rules=None, clock=Clock.RAW):
    scene, rules = Scene(), rules or Rules()
    world = scene.world
    world.add_resource(rules)
    purse = world.add_resource(Purse())
    ship = world.spawn(Position(), Velocity(), Purse())
    world.spawn(Position(), Velocity(50, 0))

    @system(clock=Clock.SIM)
    def fly(tick):
        velocity, step = world.get(ship, Velocity), tick.time.steps
        velocity.x = rules.thrust * tick.input.axis("left", "right") + tick.input.pointer[0]
        velocity.y = tick.random("wind").random() + (step >= rules.gust_at)
        purse.coins += tick.input.released("fire") - (step == rules.toll_at)
        if tick.input.pressed("fire"):
            tick.scene.command(Pay(1))
            tick.time.scale_by(0.3, 0.11, exclude=[ship], clock=clock)  # frame lengths matter
        world.get(ship, Purse).coins -= step == rules.fine_at
        tick.random("dice").random(int(step == rules.roll_at))
        if step == rules.mark_at:
            world.add(ship, Marked())
        if step == rules.fail_at:
            raise ZeroDivisionError("no wind")

    @system(clock=Clock.RAW, phase=Phase.INPUT, run_while_paused=True)
    def menu(tick):
        if tick.input.pressed("pause"):
            tick.time.resume() if tick.time.paused else tick.time.pause()
        if "key:b" in tick.input.controls_pressed:
            tick.scene.command(Pay(10))

    def pay(tick, order):
        purse.coins += order.coins

    scene.on_command(Pay, pay)
    scene.command(Pay(1000))
    for each in fly, move, menu:
        scene.add_system(each)
    return scene


def recording(rules=None, **options):
    app, scene = App(seed=4), build(rules)
    recorder = Recorder(app, scene, rules, **options)
    app.push(scene)
    return app, scene, recorder


def fiddle(app, scene, seed, frames):
    """Everything that a player and a host may do between frames."""
    chance = random.Random(seed)
    doings = [
        lambda: app.input.press(chance.choice(["left", "right", "fire"]), chance.random()),
        lambda: app.input.release(chance.choice(["left", "right", "fire"])),
        lambda: app.input.tap(chance.choice(["fire", "fire", "pause"])),
        lambda: app.input.set_control("key:b", chance.randrange(2)),
        lambda: app.input.move_pointer(chance.random(), 0),
        lambda: scene.command(Pay(chance.randrange(100))),
        lambda: scene.time.pause() if chance.random() < 0.3 else scene.time.resume(),
        lambda: setattr(app, "speed", chance.choice([0.5, 1, 3])),
        lambda: setattr(app, "halted", chance.random() < 0.2),
        app.step_once,
    ]
    for _ in range(frames):
        chance.choice(doings)()
        app.frame(chance.choice([0, 1 / 144, 1 / 60, 0.3]) * chance.random())


def played(file, rules=None, **options):
    scene = build(rules, **options)
    return scene, Playback(Replay.load(file), scene)
