"""The player's input on a reward screen: skipping ahead, picking, rerolling and banishing."""

from components.cards import CardMenu, RevealLook, Show, Stage
from components.rewards import Banish, PickCard, Reroll, RewardScreen
from ecs import Clock, Phase, Tick, system
from systems.cards.controls import card_controls
from systems.cards.reveal import sync_card_menu
from systems.menus.running import screen_ui


@system(clock=Clock.RAW, phase=Phase.INPUT)
def choose_card(tick: Tick) -> None:
    """A press while the cards are still coming only hurries them."""
    world = tick.world
    menu, look = sync_card_menu(world), world.resource(RevealLook)
    count = len(menu.cards)
    if not count:
        return
    if look.stage(menu.age, count) is not Stage.SHOWING:
        menu.selected = (
            menu.selected + tick.input.consume("right") - tick.input.consume("left")
        ) % count
        if _any_press(tick, count):
            menu.age = look.length(count)
    elif world.get(menu.screen, RewardScreen).automatic:
        if _any_press(tick, count):
            tick.scene.command(PickCard(0))
    else:
        _decide(tick, menu)


@system(clock=Clock.RAW, phase=Phase.INPUT)
def skip_show(tick: Tick) -> None:
    for entity, (show,) in tick.world.each(Show):
        if _any_press(tick, show.among):
            tick.world.despawn(entity)


def _decide(tick: Tick, menu: CardMenu) -> None:
    if numbers := _numbers(tick, len(menu.cards)):
        tick.scene.command(PickCard(numbers[0]))
    elif tick.input.consume("reroll"):
        tick.scene.command(Reroll())
    elif tick.input.consume("banish"):
        tick.scene.command(Banish(menu.selected))
    else:
        ui = screen_ui(tick.world, menu.screen)
        ui.focus(menu.selected)
        ui.update(tick, card_controls(tick))
        if ui.focused and isinstance(place := ui.focused.key, int):
            menu.selected = place


def _numbers(tick: Tick, count: int) -> list[int]:
    return [place for place in range(count) if tick.input.consume(f"pick_{place + 1}")]


def _any_press(tick: Tick, count: int) -> bool:
    presses = [tick.input.consume(action) for action in ("confirm", "click", "reroll", "banish")]
    return bool(_numbers(tick, count)) or any(presses)
