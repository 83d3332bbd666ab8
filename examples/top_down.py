"""A top-down action game: push the block aside, take the key and get through the door."""

from ecs import App, Body, Chaser, ChaseTarget, Clock, Component, Entity, Facing, Health, Hurt
from ecs import Image, Lifetime, LocalTransform, Phase, Position, Prefab, Pushable, Scene, Shake
from ecs import Solid, SolidGrid, Sprite, StockPlugins, Tick, Trigger, TriggerEntered, Velocity
from ecs import entities_inside, hurt, system

ROOM = [
    "####################",
    "#......#....#..r.r.#",
    "#..T...#.g..#..r.r.#",
    "#......#....#..r.r.#",
    "#.@....#..T.#####D##",
    "#..................#",
    "#....T.......T.....#",
    "#..........####B####",
    "#..T...g...#.......#",
    "#..........#k......#",
    "####################",
]
CELL, SPEED, GRIP = 16, 70, 700


class Hero(Component):
    keys: int = 0


class Enemy(Component): ...


class Sword(Component):
    owner: Entity


class Key(Component): ...


class Door(Component): ...


def look(image: Image, feet: float = 0.5) -> Sprite:
    return Sprite(image, anchor_y=feet, sort_by_y=True)


BLUE, RED = (look(Image.rect(10, 14, color), feet=0.7) for color in (0x4D9BFF, 0xE5484D))
RAT = look(Image.circle(3, 0xC08AE0))
TREE = look(Image.polygon([(0, -16), (11, 16), (-11, 16)], 0x3FA05A), feet=0.9)
BLADE = Image.polygon([(-8, -3), (8, 0), (-8, 3)], 0xFFFFFF)
THINGS = {
    "@": (Hero(), Health(5, grace=1), ChaseTarget(), Facing(), Body(10, 8), BLUE),
    "g": (Enemy(), Health(3), Chaser(40, sight=80, give_up=160), Body(10, 8), Trigger(8, 6), RED),
    "r": (Enemy(), Health(1), Chaser(50), Body(6, 6), Trigger(4, 4), RAT),
    "T": (Solid(14, 6), TREE),
    "B": (Pushable(), Body(16, 16), Solid(16, 16), look(Image.rect(16, 16, 0xA87A48))),
    "k": (Key(), Trigger(radius=4), look(Image.circle(3, 0xFFD24A))),
    "D": (Door(), Solid(16, 16), Trigger(18, 18), look(Image.rect(16, 16, 0xC9A227))),
    "#": (Sprite(Image.rect(CELL, CELL, 0x4A4860)),),
}


@system(clock=Clock.SIM)
def control(_: Hero, hero: Entity, go: Velocity, facing: Facing, dt: float, tick: Tick) -> None:
    keys = tick.input_for(hero)
    x, y = keys.vector("left", "right", "up", "down")
    go.approach(SPEED * x, SPEED * y, by=GRIP * dt)
    facing.turn(x, y)
    if not tick.world.count(Sword) and keys.pressed("attack", within=0.15):
        ahead = LocalTransform(13 * facing.x, 13 * facing.y, facing.angle)
        blade = Trigger(radius=9), Lifetime(0.2), Sprite(BLADE, layer=1)
        tick.world.spawn(Sword(hero), ahead, *blade, parent=hero)


@system(clock=Clock.SIM)
def bite(_: Enemy, enemy: Entity, tick: Tick) -> None:
    for hero in entities_inside(tick.world, enemy, Hero):
        hurt(tick, hero, by=enemy, knockback=160, hitstop=0.1)


@system(clock=Clock.SIM)
def touch(tick: Tick) -> None:
    world = tick.world
    for entered in tick.read(TriggerEntered):
        for sword, enemy in entered.pairs(world, Sword, Enemy):
            hurt(tick, enemy, by=world.get(sword, Sword).owner, knockback=180, hitstop=0.08)
        for key, hero in entered.pairs(world, Key, Hero):
            world.get(hero, Hero).keys += 1
            world.despawn(key)
        for door, hero in entered.pairs(world, Door, Hero):
            if world.get(hero, Hero).keys:
                world.get(hero, Hero).keys -= 1
                world.despawn(door)


@system(clock=Clock.SIM)
def suffer(tick: Tick) -> None:
    for blow in tick.read(Hurt):
        tick.send(Shake(2))
        if blow.fatal and tick.world.has(blow.entity, Hero):
            tick.time.freeze(owner=blow.entity)  # until a rewind undoes it
        elif blow.fatal:
            tick.world.remove(blow.entity, Enemy)
            tick.world.add(blow.entity, Lifetime(0.15))


@system(clock=Clock.RAW, phase=Phase.INPUT)
def rewind(tick: Tick) -> None:
    if tick.input.held("rewind"):
        tick.scene.rewind.hold(speed=2)


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_hud(hero: Hero, health: Health, tick: Tick) -> None:
    tick.canvas.rect(4, 5, 10 * health.hp, 5, color=0xE5484D, screen=True)
    note = f"Keys: {hero.keys}" if health.hp else "Hold R to undo that."
    tick.canvas.text(note, 60, 3, size=8, screen=True)


def make_app() -> App:
    app, scene = App(size=(320, 176), pixel_art=True), Scene()
    for way in "left", "right", "up", "down":
        app.input.bind(way, f"key:{way}", f"pad:dpad_{way}")
    app.input.bind("attack", "key:space", "pad:a")
    app.input.bind("rewind", "key:r", "pad:y")
    scene.add_plugin(StockPlugins())
    scene.add_systems(control, bite, touch, suffer, rewind, draw_hud)
    scene.rewind.record(seconds=10, every=2)
    grid = scene.world.add_resource(SolidGrid.from_text(ROOM, CELL, origin=(-160, -88)))
    for row, line in enumerate(ROOM):
        for column, letter in enumerate(line):
            if parts := THINGS.get(letter):
                Prefab(letter, parts).spawn(scene.world, Position(*grid.center_of(column, row)))
    app.push(scene)
    return app


if __name__ == "__main__":
    make_app().run(title="Top-down")
