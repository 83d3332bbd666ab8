"""The player's input on a reward screen: skipping ahead, picking, rerolling and banishing."""

from components.cards import CardMenu, RevealLook, Show, Stage
from components.rewards import Banish, PickCard, Reroll, RewardScreen
from ecs import Clock, Phase, Tick, system
from systems.cards.layout import banish_box, card_boxes, reroll_box
from systems.cards.reveal import sync_card_menu
from systems.menus.selection import choose, consume_press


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
            menu.selected + consume_press(tick, "right") - consume_press(tick, "left")
        ) % count
        if _any_press(tick, count):
            menu.age = look.length(count)
    elif world.get(menu.screen, RewardScreen).automatic:
        if _any_press(tick, count):
            tick.scene.command(PickCard(0))
    elif command := _decision(tick, menu):
        tick.scene.command(command)


@system(clock=Clock.RAW, phase=Phase.INPUT)
def skip_show(tick: Tick) -> None:
    for entity, (show,) in tick.world.each(Show):
        if _any_press(tick, show.among):
            tick.world.despawn(entity)


def _decision(tick: Tick, menu: CardMenu) -> PickCard | Reroll | Banish | None:
    boxes, pointer = card_boxes(tick.canvas, len(menu.cards)), tick.input.pointer
    clicked = tick.input.pressed("click")
    menu.selected, picked = choose(tick, boxes, menu.selected, "left", "right")
    if clicked or tick.input.pointer_moved:
        for place, box in enumerate(boxes):
            if banish_box(box).holds(*pointer):
                menu.selected = place
    if numbers := _numbers(tick, len(boxes)):
        return PickCard(numbers[0])
    if picked:
        return PickCard(menu.selected)
    if consume_press(tick, "reroll") or (clicked and reroll_box(tick.canvas).holds(*pointer)):
        return Reroll()
    if consume_press(tick, "banish") or (
        clicked and banish_box(boxes[menu.selected]).holds(*pointer)
    ):
        return Banish(menu.selected)
    return None


def _numbers(tick: Tick, count: int) -> list[int]:
    return [place for place in range(count) if consume_press(tick, f"pick_{place + 1}")]


def _any_press(tick: Tick, count: int) -> bool:
    presses = [consume_press(tick, action) for action in ("confirm", "click", "reroll", "banish")]
    return bool(_numbers(tick, count)) or any(presses)
