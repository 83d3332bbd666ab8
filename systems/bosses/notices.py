"""Words and signs on the screen: the name card, the phase's title and the way to the boss."""

from components.boss_look import BossLook, BossShow
from components.look import Palette
from ecs import Clock, Phase, Tick, system
from ecs.easing import out_cubic
from ecs.i18n import tr
from ecs.math import saturate
from ecs.ui import Box, Pen
from systems.hud.thinning import hud_panel
from systems.look.markers import draw_marker

# The card sits low, clear of the ship and of the sector's banner.
CARD_RISE, CARD_WIDTH, CARD_HEIGHT = 226, 600, 112
PHASE_WIDTH, PHASE_HEIGHT = 280, 64


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_name_card(tick: Tick) -> None:
    look, show = tick.world.resource(BossLook), tick.world.resource(BossShow)
    if (fight := show.fight) is None or show.since_defeat is not None:
        return
    phase, palette = fight.phase(show.phase), tick.world.resource(Palette)
    width, height = tick.canvas.size
    card = Box((width - CARD_WIDTH) / 2, height - CARD_RISE, CARD_WIDTH, CARD_HEIGHT)
    if show.since_phase < look.phase_time:
        count = tr("PHASE {phase} OF {count}", phase=show.phase, count=len(fight.phases))
        plate = card.strip(card.h - PHASE_HEIGHT, PHASE_HEIGHT, (card.w - PHASE_WIDTH) / 2)
        pen = _fading_panel(tick, plate, show.since_phase, look.phase_time)
        pen.write(count, *plate.strip(6, 18).center, palette.text, size=14)
        pen.paragraph(plate.strip(22, 40, 12), tr(phase.title).upper(), phase.color, size=30)
    elif show.phase == 1 and show.since_intro < look.intro_time:
        pen = _fading_panel(tick, card, show.since_intro, look.intro_time)
        margin = card.w / 2 * (1 - out_cubic(show.since_intro / look.unfold_time))
        for top in (0, card.h - 2):
            pen.fill(card.strip(top, 2, margin), phase.color)
        pen.write(tr("ARENA SEALED"), *card.strip(9, 18).center, palette.danger, size=14)
        pen.paragraph(card.strip(26, 56, 16), tr(fight.title).upper(), phase.color, size=44)
        pen.paragraph(card.strip(80, 24, 16), tr(fight.text), palette.text, size=17)


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_boss_marker(tick: Tick) -> None:
    show = tick.world.resource(BossShow)
    if show.fight is not None and show.since_defeat is None:
        draw_marker(tick, show.body, show.x, show.y, show.fight.phase(show.phase).color)


def _fading_panel(tick: Tick, box: Box, age: float, life: float) -> Pen:
    fade_time = tick.world.resource(BossLook).fade_time
    return hud_panel(tick, "boss card", box, saturate(min(age, life - age) / fade_time))
