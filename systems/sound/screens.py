"""The sounds of menus, cards, the wheel and the turns of a run."""

from components.cards import CardMenu, RevealLook
from components.menus import Paused
from components.results import GameOver
from components.rewards import Card, CardBanished, CardTaken, Family, RewardShown
from components.run import ReviveDismissed, ReviveOffered
from components.screens import PhaseChanged, Refused, RunPhase
from components.sectors import SectorStarted
from components.sound import SoundState
from components.wheel import Wheel
from components.wheel_look import WheelMenu, WheelStage
from ecs import NO_ENTITY, Clock, Tick, system
from ecs.ui import Feedback
from systems.sound.cues import cue

_MENU_CUES = {
    Feedback.MOVE: "menu_move",
    Feedback.CHOOSE: "menu_choose",
    Feedback.CHANGE: "menu_turn",
    Feedback.BACK: "menu_back",
}
_PHASE_CUES = {
    RunPhase.DEAD: "death",
    RunPhase.LEVEL_ADVANCE: "sector_clear",
    RunPhase.COMPLETE: "victory",
}
_RUN_CUES = {SectorStarted: "sector_start", ReviveOffered: "revive_offer", GameOver: "results"}


@system(clock=Clock.RAW, run_while_paused=True)
def hear_menus(tick: Tick) -> None:
    for feedback in tick.read(Feedback):
        cue(tick, _MENU_CUES[feedback])
    if tick.read(Paused):
        cue(tick, "menu_pause")
    if tick.read(Refused):
        cue(tick, "refused")


@system(clock=Clock.RAW)
def hear_run(tick: Tick) -> None:
    for event, name in _RUN_CUES.items():
        if tick.read(event):
            cue(tick, name)
    for change in tick.read(PhaseChanged):
        if change.now in _PHASE_CUES:
            cue(tick, _PHASE_CUES[change.now])
    if any(offer.revived for offer in tick.read(ReviveDismissed)):
        cue(tick, "revive")


@system(clock=Clock.RAW)
def hear_rewards(tick: Tick) -> None:
    state = tick.world.resource(SoundState)
    for shown in tick.read(RewardShown):
        if shown.screen == state.reward:
            cue(tick, "reroll")
        else:
            cue(tick, "level_up" if shown.family is Family.LEVEL_UP else "reward")
        state.reward, state.cards_locked = shown.screen, 0
    for taken in tick.read(CardTaken):
        cue(tick, "merge" if taken.card.source == "merges" else "card_take")
    if tick.read(CardBanished):
        cue(tick, "banish")


@system(clock=Clock.RAW)
def hear_reveal(tick: Tick) -> None:
    """The reels tick until the last card locks, and a card shines by how rare it is."""
    world, menu = tick.world, tick.world.resource(CardMenu)
    if not menu.cards:
        return
    state, look = world.resource(SoundState), world.resource(RevealLook)
    locked = sum(menu.age >= look.locks_at(place) for place in range(len(menu.cards)))
    if menu.age >= look.announce and locked < len(menu.cards):
        cue(tick, "reel")
    for entity in menu.cards[state.cards_locked : locked]:
        cue(tick, "card_lock")
        if (card := world.try_get(entity, Card)) and card.potency > 1:
            cue(tick, "card_shine", min(card.potency - 1, 1))
    state.cards_locked = locked


@system(clock=Clock.RAW)
def hear_wheel(tick: Tick) -> None:
    """What a spin won is told only when the wheel stops."""
    world, state = tick.world, tick.world.resource(SoundState)
    menu = world.resource(WheelMenu)
    if menu.screen == NO_ENTITY:
        return
    if menu.screen != state.wheel:
        state.wheel, state.spins = menu.screen, menu.spins
        cue(tick, "wheel_open")
    if menu.flick == 1:
        cue(tick, "wheel_peg")
    if menu.spins > state.spins and menu.stage is not WheelStage.SPINNING:
        state.spins = menu.spins
        won = world.get(menu.screen, Wheel).landed[menu.spins - 1].is_prize
        cue(tick, "wheel_prize" if won else "wheel_penalty")
