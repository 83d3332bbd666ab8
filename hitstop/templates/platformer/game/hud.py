from ecs import Clock, Phase, Position, Tick, TimeZone, system
from ecs.input import control_label

from .art import HEART, INK
from .hero import Hero
from .level import Caption


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw(hero: Hero, tick: Tick) -> None:
    canvas, bound = tick.canvas, tick.app.input.bindings
    for _, (zone, at) in tick.world.each(TimeZone, Position):
        canvas.circle(at.x, at.y, zone.radius, color=0x9FF3FF, opacity=0.3, layer=3)
    canvas.sprites([HEART], 0, x=range(10, 10 + 10 * hero.hearts, 10), y=10, screen=True)
    keys = [f"{control_label(bound[name][0])}: {name}" for name in ("jump", "attack", "rewind")]
    canvas.text("   ".join([f"Coins {hero.coins}", *keys]), 44, 5, size=8, color=INK, screen=True)
    for _, (caption,) in tick.world.each(Caption):
        canvas.rect(20, 24, 280, 20, color=INK, screen=True)
        canvas.text(caption.text, 160, 34, size=8, anchor="center", screen=True)
