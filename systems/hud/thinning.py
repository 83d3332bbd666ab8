"""The HUD's panels, which thin out while the ship or a threat to it is under them."""

import numpy as np

from components.enemies import Enemy
from components.enemy_shots import EnemyShot
from components.hud import HudLook, HudPanel, HudPanels
from components.ship import Ship
from ecs import Array, Clock, Collider, Position, Tick, system
from ecs.ui import Box, Pen
from systems.hud.theme import pen_of
from systems.look import layers


@system(clock=Clock.RAW)
def thin_panels(tick: Tick) -> None:
    """It goes by where the panels were drawn in the last frame."""
    look, hud = tick.world.resource(HudLook), tick.world.resource(HudPanels)
    panels = hud.by_name = {name: each for name, each in hud.by_name.items() if each.is_drawn}
    if not panels:
        return
    left, top, right, bottom = _bodies_on_screen(tick, look.thin_margin)
    x, y, w, h = np.array([panel.box for panel in panels.values()]).T[..., None]
    covering = ((right > x) & (left < x + w) & (bottom > y) & (top < y + h)).any(axis=1)
    for panel, covers in zip(panels.values(), covering.tolist(), strict=True):
        step = tick.dt / (look.thin_time if covers else -look.thicken_time)
        panel.thinness, panel.is_drawn = min(max(panel.thinness + step, 0.0), 1.0), False


def hud_panel(tick: Tick, name: str, box: Box, opacity: float = 1) -> Pen:
    """Draw a panel's plate, and return the pen for what is on it. Each panel has its own `name`."""
    panel = tick.world.resource(HudPanels).by_name.setdefault(name, HudPanel(box))
    panel.box, panel.is_drawn = box, True
    plate = _share(tick, name, tick.world.resource(HudLook).thin_plate)
    pen_of(tick, layers.HUD).faded(opacity * plate).plate(box)
    return pen_on(tick, name).faded(opacity)


def pen_on(tick: Tick, name: str) -> Pen:
    """The pen for what is on the panel of this name."""
    share = _share(tick, name, tick.world.resource(HudLook).thin_contents)
    return pen_of(tick, layers.HUD).faded(share)


def _share(tick: Tick, name: str, least: float) -> float:
    panel = tick.world.resource(HudPanels).by_name.get(name)
    return 1 + (least - 1) * panel.thinness if panel else 1.0


def _bodies_on_screen(tick: Tick, margin: float) -> tuple[Array, Array, Array, Array]:
    """The left, top, right and bottom of each, `margin` further out."""
    rows = [
        (batch[Position].x, batch[Position].y, batch[Collider].radius)
        for kind in (Enemy, EnemyShot, Ship)
        for batch in [tick.gather(kind, Position, Collider)]
    ]
    x, y, radius = map(np.concatenate, zip(*rows, strict=True))
    x, y = tick.camera.to_screen(x, y, tick.canvas.size)
    reach = radius * tick.camera.zoom + margin
    return x - reach, y - reach, x + reach, y + reach
