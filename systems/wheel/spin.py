"""The spin animation, on raw time. Its result is decided up front."""

from components.ship import Autopilot, Piloting
from components.wheel import LeaveWheel, SpinWheel, Wheel, WheelRules
from components.wheel_look import WheelLook, WheelMenu, WheelStage
from ecs import NO_ENTITY, Clock, Tick, math, system
from systems.wheel.rules import wheel_screen

# The share of a slice at each edge where the pointer never stops, so that no result is in doubt.
_EDGE = 0.15


def sync_wheel_menu(tick: Tick) -> WheelMenu:
    """Update the menu with whatever commands have done to the wheel."""
    world, menu = tick.world, tick.world.resource(WheelMenu)
    if (screen := wheel_screen(world)) != menu.screen:
        menu = world.add_resource(WheelMenu(screen))
    if screen != NO_ENTITY and len((wheel := world.get(screen, Wheel)).landed) != menu.spins:
        count, within = len(wheel.slices), tick.random("wheel").uniform(_EDGE, 1 - _EDGE)
        laps = math.ceil(menu.turned / count) + world.resource(WheelLook).turns
        menu.start, menu.end = menu.turned, laps * count + wheel.landed[-1].place + within
        menu.spins, menu.stage, menu.stage_age = len(wheel.landed), WheelStage.SPINNING, 0.0
    return menu


def next_stage(menu: WheelMenu) -> None:
    """From spinning to the result, or from the result to choosing."""
    menu.stage = WheelStage.RESULT if menu.stage is WheelStage.SPINNING else WheelStage.CHOOSING
    menu.stage_age, menu.turned = 0.0, menu.end


@system(clock=Clock.RAW)
def turn_wheel(tick: Tick) -> None:
    menu = sync_wheel_menu(tick)
    if menu.screen == NO_ENTITY:
        return
    look, was = tick.world.resource(WheelLook), menu.turned
    menu.age += tick.dt
    menu.stage_age += tick.dt
    if menu.stage is WheelStage.SPINNING:
        if (left := 1 - menu.stage_age / look.spin_time) > 0:
            menu.turned = menu.end - (menu.end - menu.start) * left * left * left
        else:
            next_stage(menu)
    elif menu.stage is WheelStage.RESULT and menu.stage_age >= look.result_time:
        next_stage(menu)
    passed_a_peg = math.floor(menu.turned) != math.floor(was)
    menu.flick = 1.0 if passed_a_peg else max(menu.flick - tick.dt / look.flick_time, 0.0)


@system(clock=Clock.RAW)
def gamble(tick: Tick) -> None:
    """The autopilot spins while the odds are good, and then leaves."""
    world, menu = tick.world, tick.world.resource(WheelMenu)
    if menu.screen == NO_ENTITY or menu.stage is not WheelStage.CHOOSING:
        return
    if any(world.each(Autopilot)) and menu.stage_age >= world.resource(Piloting).reading_time:
        wheel = world.get(menu.screen, Wheel)
        is_good = wheel.prizes_left / len(wheel.slices) > world.resource(WheelRules).good_odds
        tick.scene.command(SpinWheel() if is_good else LeaveWheel())
