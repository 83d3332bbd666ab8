"""The player's input at the wheel."""

from components.wheel import LeaveWheel, SpinWheel, Wheel
from components.wheel_look import WheelLook, WheelStage
from ecs import NO_ENTITY, Clock, Phase, Tick, system
from systems.menus.selection import choose, consume_press
from systems.wheel.layout import LEAVE, SPIN, button_boxes, wheel_box
from systems.wheel.spin import next_stage, sync_wheel_menu


@system(clock=Clock.RAW, phase=Phase.INPUT)
def answer_wheel(tick: Tick) -> None:
    """A press during a spin or its result skips ahead. Presses during the fade-in are ignored."""
    world, menu = tick.world, sync_wheel_menu(tick)
    if menu.screen == NO_ENTITY or menu.age < world.resource(WheelLook).fade_time:
        return
    if menu.stage is not WheelStage.CHOOSING:
        if True in [consume_press(tick, action) for action in ("confirm", "click", "back")]:
            next_stage(menu)
        return
    on_the_wheel = tick.input.pressed("click") and wheel_box(tick).holds(*tick.input.pointer)
    can_spin = world.get(menu.screen, Wheel).prizes_left > 0
    selected, chosen = choose(tick, button_boxes(tick), menu.selected, "left", "right")
    menu.selected = selected if can_spin else LEAVE
    if consume_press(tick, "back") or (chosen and selected == LEAVE):
        tick.scene.command(LeaveWheel())
    elif can_spin and (chosen or on_the_wheel):
        menu.selected = SPIN
        tick.scene.command(SpinWheel())
