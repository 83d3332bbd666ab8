"""The warning that each enemy gives before it attacks."""

import numpy as np

from components.areas import Aura, Strike
from components.enemies import (
    Brute,
    Charger,
    ChargerState,
    Enemy,
    ForceField,
    Mortar,
    Racer,
    Shell,
    Shooter,
    Sniper,
)
from components.enemy_look import TelegraphLook
from ecs import Array, Blend, Clock, Image, Phase, Position, Tick, system
from systems.enemies.culling import drawn_positions, visible_rows
from systems.limits import TINY
from systems.look import layers
from systems.timing import ROUNDING

# How much farther than its reach a sniper's sight is drawn, since the shot flies on.
_SIGHT_LENGTH = 1.6
_LANE_WIDTH = 16


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_telegraphs(tick: Tick) -> None:
    """Mark the whole length of a coming lunge or run. It starts when the last mark lights."""
    look = tick.world.resource(TelegraphLook)
    for batch in tick.batches(Position, Charger, Enemy):
        at, charger = batch[Position], batch[Charger]
        length = charger.lunge_speed * charger.lunge_time * batch[Enemy].pace
        ready = 1 - _share(charger.left, charger.wind_up)
        rows = visible_rows(tick, at.x, at.y, length, charger.state == ChargerState.WIND_UP)
        _mark(
            tick, at.x[rows], at.y[rows], charger.aim[rows], length[rows], ready[rows], look.color
        )
    for batch in tick.batches(Position, Racer, Enemy):
        at, racer, color = batch[Position], batch[Racer], batch[Enemy].color
        rows = visible_rows(tick, at.x, at.y, racer.lane, racer.clock > 0)
        lanes = at.x[rows], at.y[rows], racer.aim[rows], racer.lane[rows]
        for x, y, aim, lane, tint in zip(*lanes, color[rows].tolist(), strict=True):
            _ray(tick, x, y, aim, lane, tint, _LANE_WIDTH, look.fill / 2)
        _mark(tick, *lanes, _share(racer.clock, racer.wind_up)[rows], color[rows])


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_sights(tick: Tick) -> None:
    """A sniper's line is faint while it follows the ship, and turns to danger when it locks."""
    look = tick.world.resource(TelegraphLook)
    for batch in tick.batches(Position, Sniper, Enemy):
        sniper, (x, y) = batch[Sniper], drawn_positions(tick, batch)
        length = sniper.reach * _SIGHT_LENGTH
        for row in visible_rows(tick, x, y, length, sniper.clock > 0):
            line = x[row], y[row], sniper.aim[row], length[row]
            if sniper.clock[row] >= sniper.wind_up[row] - sniper.lock[row] - ROUNDING:
                _ray(tick, *line, look.danger, 2, 1)
            else:
                _ray(tick, *line, int(batch[Enemy].color[row]), 1, look.unlit)


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_reaches(tick: Tick) -> None:
    """The rim that a brute's blow or a field will cover, which it fills as it gets ready."""
    look, canvas, layer = tick.world.resource(TelegraphLook), tick.canvas, layers.UNDER_SPRITES
    for batch in tick.batches(Position, Brute):
        brute, (x, y) = batch[Brute], drawn_positions(tick, batch)
        ready = _share(brute.clock, brute.wind_up)
        for row in visible_rows(tick, x, y, brute.radius, brute.clock > 0):
            radius, color = brute.radius[row], int(brute.color[row])
            canvas.circle(x[row], y[row], radius, width=1.2, color=color, layer=layer)
            radius *= ready[row]
            canvas.circle(x[row], y[row], radius, color=color, opacity=look.fill, layer=layer)
    for batch in tick.batches(Position, ForceField, Aura):
        field, aura, (x, y) = batch[ForceField], batch[Aura], drawn_positions(tick, batch)
        ready = _share(field.warmth, field.warm_up)
        for row in visible_rows(tick, x, y, field.radius, (ready > 0) & (aura.radius == 0)):
            color, opacity = int(aura.color[row]), look.unlit * ready[row]
            for radius in field.radius[row], field.radius[row] * ready[row]:
                canvas.circle(
                    x[row], y[row], radius, width=1, color=color, opacity=opacity, layer=layer
                )


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_muzzle_glows(tick: Tick) -> None:
    look = tick.world.resource(TelegraphLook)
    for batch in tick.batches(Position, Shooter, Enemy):
        until_shot = _share(batch[Shooter].cooldown, batch[Enemy].haste * look.glow_time)
        _glow(tick, *drawn_positions(tick, batch), (1 - until_shot) * (batch[Enemy].haste > 0))
    for batch in tick.batches(Position, Mortar):
        _glow(
            tick, *drawn_positions(tick, batch), _share(batch[Mortar].clock, batch[Mortar].wind_up)
        )


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_shells(tick: Tick) -> None:
    for batch in tick.batches(Position, Shell, Strike):
        shell, strike, at = batch[Shell], batch[Strike], batch[Position]
        flown = _share(strike.age + (tick.time.alpha - 1) * tick.app.step, strike.delay)
        across, down, height = at.x - shell.x, at.y - shell.y, 4 * flown * (1 - flown)
        rise = height * tick.world.resource(TelegraphLook).arc * np.hypot(across, down)
        tick.canvas.sprites(
            (tick.world.catalog(Image)["mortar_shell"],),
            0,
            shell.x + across * flown,
            shell.y + down * flown - rise,
            scale=1 + height / 2,
            layer=layers.OVER_SHIP,
        )


def _share(part: Array, whole: Array) -> Array:
    share: Array = np.clip(part / np.maximum(whole, TINY), 0, 1)
    return share


def _mark(
    tick: Tick, x: Array, y: Array, aim: Array, length: Array, ready: Array, color: Array | int
) -> None:
    look = tick.world.resource(TelegraphLook)
    if not len(x) or not look.marks:
        return
    along = np.linspace(0, 1, look.marks + 1)[:, None]
    tick.canvas.sprites(
        (tick.world.catalog(Image)["chevron"],),
        0,
        (x + along[1:] * length * np.cos(aim)).ravel(),
        (y + along[1:] * length * np.sin(aim)).ravel(),
        angle=np.tile(aim, look.marks),
        tint=np.broadcast_to(color, (look.marks, len(x))).ravel(),
        opacity=np.where(ready >= along[:-1], 1, look.unlit).ravel(),
        layer=layers.UNDER_SPRITES,
        blend=Blend.ADD,
    )


def _ray(
    tick: Tick,
    x: float,
    y: float,
    aim: float,
    length: float,
    color: int,
    width: float,
    opacity: float,
) -> None:
    end = x + np.cos(aim) * length, y + np.sin(aim) * length
    layer = layers.UNDER_SPRITES
    tick.canvas.line(x, y, *end, width=width, color=color, opacity=opacity, layer=layer)


def _glow(tick: Tick, x: Array, y: Array, ready: Array) -> None:
    look = tick.world.resource(TelegraphLook)
    if len(rows := ready.nonzero()[0]):
        tick.canvas.sprites(
            (tick.world.catalog(Image)["glow"],),
            0,
            x[rows],
            y[rows],
            scale=look.glow_scale * ready[rows],
            tint=look.danger,
            layer=layers.OVER_SHIP,
        )
