"""The player's input at the wheel."""

from functools import partial

from components.wheel import LeaveWheel, SpinWheel, Wheel
from components.wheel_look import WheelLook, WheelMenu, WheelStage
from ecs import NO_ENTITY, Clock, Phase, Tick, system
from ecs.i18n import tr
from ecs.ui import Button, Row
from systems.menus.running import screen_ui
from systems.wheel.layout import BUTTON_GAP, buttons_box, wheel_box
from systems.wheel.spin import next_stage, sync_wheel_menu


@system(clock=Clock.RAW, phase=Phase.INPUT)
def answer_wheel(tick: Tick) -> None:
    """A press during a spin or its result skips ahead. Presses during the fade-in are ignored."""
    world, menu = tick.world, sync_wheel_menu(tick)
    if menu.screen == NO_ENTITY or menu.age < world.resource(WheelLook).fade_time:
        return
    if menu.stage is not WheelStage.CHOOSING:
        presses = [tick.input.consume(action) for action in ("confirm", "click", "back")]
        if any(presses) or "mouse:left" in tick.input.controls_pressed:
            next_stage(menu)
        return
    can_spin = world.get(menu.screen, Wheel).prizes_left > 0
    if can_spin and wheel_box(tick).holds(*tick.input.pointer) and tick.input.consume("click"):
        tick.scene.command(SpinWheel())
    else:
        ui = screen_ui(world, menu.screen)
        ui.on_back = partial(tick.scene.command, LeaveWheel())
        ui.update(tick, wheel_buttons(tick))


def wheel_buttons(tick: Tick) -> Row:
    menu, give = tick.world.resource(WheelMenu), tick.scene.command
    wheel = tick.world.get(menu.screen, Wheel)
    label, can_spin = tr("Spin again") if wheel.landed else tr("Spin"), wheel.prizes_left > 0
    buttons = [
        Button(label, partial(give, SpinWheel()), enabled=can_spin),
        Button(tr("Leave"), partial(give, LeaveWheel())),
    ]
    is_choosing = menu.stage is WheelStage.CHOOSING
    return Row(buttons, gap=BUTTON_GAP, at=buttons_box(tick), enabled=is_choosing)
