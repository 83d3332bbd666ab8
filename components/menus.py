"""The level-up cards, the pause menu and the results: their settings and their state."""

from dataclasses import dataclass

from components.look import Look
from components.ranges import Amount, Positive, Share
from ecs import Handle, presentation


class MenuLook(Look, frozen=True, kw_only=True):
    """The world is darkened by `shade` behind a menu, over `fade_time`.

    Card n starts to rise at `card_delay + n * card_stagger`, and takes `card_time`.
    """

    shade: Share
    fade_time: Positive
    card_delay: Amount
    card_stagger: Amount
    card_time: Positive
    results_delay: Amount

    def card_start(self, place: int) -> float:
        return self.card_delay + place * self.card_stagger

    def reveal_time(self, cards: int) -> float:
        return self.card_start(cards - 1) + self.card_time


@presentation
@dataclass(slots=True)
class PauseMenu:
    """A resource: the menu is open for as long as its `pause` holds."""

    pause: Handle | None = None
    selected: int = 0

    @property
    def is_open(self) -> bool:
        return self.pause is not None and self.pause.active
