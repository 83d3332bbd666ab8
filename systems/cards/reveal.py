"""The timers of the card reveal and the pick animation, which also run with no picture."""

from components.cards import CardMenu, RevealLook, Show
from components.rewards import Rewards
from ecs import Clock, Tick, TimeEffect, World, system
from ecs.math import saturate
from systems.rewards.hand import card_entities, open_reward_screen


def sync_card_menu(world: World) -> CardMenu:
    """Update the menu from the open reward.

    A new hand restarts the reveal, and any change restarts the auto-pick countdown.
    """
    menu, screen = world.resource(CardMenu), open_reward_screen(world)
    cards = card_entities(world, screen) if screen else ()
    if cards != menu.cards:
        if screen != menu.screen:
            menu.age, menu.selected = 0.0, 0
        elif not set(cards) <= set(menu.cards):
            menu.age = world.resource(RevealLook).announce
        menu.selected = min(menu.selected, max(len(cards) - 1, 0))
        menu.screen, menu.cards, menu.waited = screen, cards, 0.0
    return menu


@system(clock=Clock.RAW)
def advance_reveal(tick: Tick) -> None:
    world = tick.world
    menu, look = sync_card_menu(world), world.resource(RevealLook)
    if menu.cards:
        menu.age += tick.dt
        menu.waited += min(max(menu.age - look.length(len(menu.cards)), 0.0), tick.dt)
    elif not menu.dimmed:
        return
    # The world brightens before a show lets it go, so that the player sees what is coming.
    lead = 0.0 if world.resource(Rewards).waiting else look.fade_time
    shows = (freeze.duration or 0.0 for _, (_, freeze) in world.each(Show, TimeEffect))
    dims = bool(menu.cards) or any(left > lead for left in shows)
    menu.dimmed = saturate(menu.dimmed + (tick.dt if dims else -tick.dt) / look.fade_time)


@system(clock=Clock.RAW)
def clear_shows(tick: Tick) -> None:
    """A show is over when its freeze is."""
    for show, _ in tick.world.each(Show, without=[TimeEffect]):
        tick.world.despawn(show)
