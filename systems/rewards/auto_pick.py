"""The autopilot's choice of card."""

from components.cards import Reading
from components.rewards import Card, PickCard, RewardScreen
from components.ship import Autopilot, Piloting
from ecs import Clock, Tick, Timer, system


@system(clock=Clock.RAW)
def auto_pick(tick: Tick) -> None:
    """Leave the cards up long enough to be seen, then take a weapon if there is one."""
    world, reading = tick.world, tick.world.resource(Reading)
    for screen, _ in world.each(RewardScreen):
        if not any(world.each(Autopilot)):
            return
        if reading.timer is None or reading.screen != screen:
            reading.screen = screen
            reading.timer = Timer(world.resource(Piloting).reading_time, clock=Clock.RAW)
        if reading.timer.advance(tick):
            cards = [card for _, (card,) in world.each(Card)]
            best = min(cards, key=lambda card: (card.weapon is None, card.slot))
            tick.scene.command(PickCard(best.slot))
