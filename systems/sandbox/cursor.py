"""The mouse in the field: spawning, placing, dragging and removing."""

from components.look import Palette
from components.menus import PauseMenu
from components.sandbox import Move, Place, Remove, Spawn
from components.sandbox_look import Panel, Views
from components.screens import RunPhase
from ecs import NO_ENTITY, Clock, Phase, Position, Prefab, Sprite, Tick, math, system
from systems.hud.theme import pen_of
from systems.look import layers
from systems.sandbox.enemies import prefabs_of
from systems.sandbox.pages import picture
from systems.sandbox.terrain import LEAST_RADIUS, piece_at, placeable
from systems.screens import phase_of
from systems.terrain.layout import extent_of


@system(clock=Clock.RAW, phase=Phase.INPUT, run_while_paused=True)
def work_cursor(tick: Tick) -> None:
    world, panel, actions = tick.world, tick.world.resource(Panel), tick.input
    x, y = panel.cursor = tick.camera.to_world(*actions.pointer, tick.canvas.size)
    if panel.dragged and (at := world.try_get(panel.dragged, Position)):
        to = x + panel.grip[0], y + panel.grip[1]
        if math.dist(to, (at.x, at.y)) > 0.01:
            tick.scene.command(Move(panel.dragged, *to))
    if not actions.held("click"):
        panel.dragged = NO_ENTITY
    if not _is_in_field(tick):
        return
    clicked, undone = actions.consume("click"), "mouse:right" in actions.controls_pressed
    if panel.brush:
        if clicked:
            tick.scene.command(_stroke(panel, panel.brush))
        elif undone:
            panel.brush = None
    elif (clicked or undone) and (piece := piece_at(world, x, y)):
        if clicked:
            panel.dragged, panel.grip = piece.entity, (piece.x - x, piece.y - y)
        else:
            tick.scene.command(Remove(piece.entity))


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_cursor(tick: Tick) -> None:
    """A ghost of what a click would make, or a ring round what it would pick up."""
    world, canvas, panel = tick.world, tick.canvas, tick.world.resource(Panel)
    if not _is_in_field(tick):
        return
    x, y = tick.camera.to_world(*tick.input.pointer, canvas.size)
    color, radius = world.resource(Palette).accent, LEAST_RADIUS
    if panel.brush:
        kind = {**prefabs_of(world, "enemy", "boss"), **placeable(world)}[panel.brush]
        sprite = kind.try_get(Sprite) if isinstance(kind, Prefab) else None
        scale, tint = (float(sprite.scale), sprite.tint) if sprite else (1.0, 0xFFFFFF)
        canvas.sprite(
            picture(kind), x, y, scale=scale, tint=tint, opacity=0.5, layer=layers.OVER_SHIP
        )
        radius = max(
            extent_of(kind.components) if isinstance(kind, Prefab) else kind.radius, radius
        )
        order = _stroke(panel, panel.brush)
        label = f"x {order.count}" if isinstance(order, Spawn) and order.count > 1 else ""
    elif piece := piece_at(world, x, y):
        x, y, radius, label = piece.x, piece.y, piece.radius, f"{piece.kind} {piece.entity}"
    else:
        return
    canvas.circle(x, y, radius + 3, color=color, opacity=0.8, width=1, layer=layers.OVER_SHIP)
    under = tick.camera.to_screen(x, y + radius + 6, canvas.size)
    pen_of(tick, layers.HUD).write(label, *under, color, size=12, anchor="midtop")


def _is_in_field(tick: Tick) -> bool:
    """A menu or a screen has the mouse to itself, and so has the game once the panel is hidden."""
    world = tick.world
    is_free = phase_of(world) is RunPhase.PLAYING and not world.resource(PauseMenu).is_open
    is_covered = world.resource(Panel).ui.covers(*tick.input.pointer)
    return is_free and world.resource(Views).panel and not is_covered


def _stroke(panel: Panel, brush: str) -> Spawn | Place:
    if brush.startswith("enemy."):
        return Spawn(brush, *panel.cursor, panel.count, panel.affix, panel.rarity)
    return (Spawn if brush.startswith("boss.") else Place)(brush, *panel.cursor)
