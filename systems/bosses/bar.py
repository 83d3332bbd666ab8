"""The boss's hull, at the top of the screen."""

import math

from components.boss_look import BarPopup, BossBar, BossBarLook, BossLook, BossShow
from components.bosses import Boss, BossIntro
from components.card_text import format_number, percent
from components.combat import Health, Hurt
from components.hud import Gauge
from components.look import Palette
from ecs import Clock, Phase, Tick, system
from ecs.i18n import number, tr
from ecs.math import saturate
from ecs.ui import Box
from systems.hud.readouts import format_share
from systems.hud.theme import pen_of
from systems.hud.thinning import hud_panel
from systems.look import layers

TOP, WIDTH, HEIGHT, PADDING = 66, 540, 44, 12
NAME_WIDTH, BAR_HEIGHT = 190, 11


@system(clock=Clock.RAW)
def track_boss_bar(tick: Tick) -> None:
    """However many steps and hits a frame holds, it makes at most one popup."""
    world, hurts = tick.world, tick.read(Hurt)
    look, bar = world.resource(BossBarLook), world.resource(BossBar)
    if tick.read(BossIntro):
        bar.hull, bar.popups = Gauge(), []
    if world.resource(BossShow).fight is None:
        return
    for popup in bar.popups:
        popup.age += tick.dt
    bar.popups = [popup for popup in bar.popups if popup.age < look.popup_time]

    # With no boss to read, the killing blow took all that was left.
    hull, lost, bar.hull.value = bar.hull, bar.hull.value, 0.0
    for entity, (_, health) in world.each(Boss, Health):
        hull.value, hull.maximum = health.hull, health.maximum
        lost = sum(float(hurt.hull[hurt.target == entity].sum()) for hurt in hurts)
    chunk = max(hull.trail - hull.value, 0.0)
    hull.trail = hull.value + chunk * math.exp(-look.catch_up * tick.dt)
    if lost and bar.popups and bar.popups[-1].age < look.popup_merge:
        bar.popups[-1].amount += lost
        bar.popups[-1].share = _share(hull.value, hull)
    elif lost:
        bar.popups.append(BarPopup(lost, _share(hull.value, hull)))


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_boss_bar(tick: Tick) -> None:
    world, show = tick.world, tick.world.resource(BossShow)
    if (fight := show.fight) is None:
        return
    look, palette = world.resource(BossLook), world.resource(Palette)
    hull, phase = world.resource(BossBar).hull, fight.phase(show.phase)
    shown = min(show.since_intro, look.death_time - (show.since_defeat or 0))
    plate = Box((tick.canvas.size[0] - WIDTH) / 2, TOP, WIDTH, HEIGHT)
    pen = hud_panel(tick, "boss", plate, saturate(shown / look.fade_time))

    words, bar = plate.strip(3, 22, PADDING), plate.strip(26, BAR_HEIGHT, PADDING)
    name, rest = words.cut_left(NAME_WIDTH)
    pen.paragraph(name, tr(fight.title).upper(), palette.text, size=16, anchor="midleft")
    left = format_share(hull.value, hull.maximum)
    middle = rest.cut_right(pen.text(rest, left, palette.faint, size=13, anchor="midright"), 6)[1]
    for _, (boss,) in world.each(Boss):
        if boss.enraged:
            times = format_number(boss.vulnerability * (1 - boss.cover))
            state = tr("ENRAGED: TAKES {times}x", times=times)
            pen.text(middle, state, palette.streak, size=13, anchor="center")
        elif boss.cover:
            state = tr("SHIELDED: BLOCKS {share}", share=percent(boss.cover))
            pen.text(middle, state, palette.shield, size=13, anchor="center")

    filling = saturate(show.since_intro / look.unfold_time)
    pen.fill(bar, palette.edge, opacity=0.7)
    for amount, color in ((hull.trail, palette.text), (hull.value, phase.color)):
        pen.fill(bar._replace(w=bar.w * min(_share(amount, hull), filling)), color)
    for phase_number, later in enumerate(fight.phases[1:], start=2):
        mark = Box(bar.x + bar.w * later.at - 1, bar.y - 2, 2, bar.h + 4)
        pen.fill(mark.grown(1), palette.panel)
        pen.fill(mark, palette.text if phase_number > show.phase else palette.faint)
    _draw_popups(tick, bar)


def _draw_popups(tick: Tick, bar: Box) -> None:
    look, color = tick.world.resource(BossBarLook), tick.world.resource(Palette).streak
    for popup in tick.world.resource(BossBar).popups:
        spent = popup.age / look.popup_time
        x, y = bar.x + bar.w * popup.share, bar.y + 28 + look.popup_fall * spent
        pen = pen_of(tick, layers.HUD).faded(1 - spent**2)
        pen.write(number(-max(popup.amount, 1), ",.0f"), x, y, color, size=16)


def _share(amount: float, hull: Gauge) -> float:
    return saturate(amount / hull.maximum) if hull.maximum else 0.0
