"""Recipes for menus, cards, the wheel and the turns of a run."""

from ecs import Array, Sound
from ecs.sound.synth import (
    bell,
    decay,
    delay,
    echo,
    low_pass,
    melody,
    mix,
    noise,
    note,
    sine,
    square,
    supersaw,
    swell,
)

from .recipes import Recipe, boom, effects, wind


def _blip(hertz: float) -> Array:
    return bell(hertz, 0.1, 2, 0.15)


def _chime(hertz: float) -> Array:
    return bell(hertz, 0.7, 3, 0.15)


def _brass(hertz: float) -> Array:
    return decay(low_pass(supersaw(hertz, 0.4), 3200), 3)


def _buzz(hertz: float) -> Array:
    return decay(low_pass(square(hertz, 0.2), 900), 3)


def _chord(notes: str, seconds: float, peak: float = 0.05) -> Array:
    return swell(low_pass(melody(notes, 0, lambda f: supersaw(f, seconds)), 2600), peak) / 2


MENUS: dict[str, Recipe] = {
    "menu_move": lambda: _blip(note("E5")),
    "menu_choose": lambda: melody("A5 E6", 0.05, _blip),
    "menu_turn": lambda: _blip(note("A5")),
    "menu_back": lambda: melody("E5 A4", 0.05, _blip),
    "menu_pause": lambda: melody("A4 E4 A3", 0.04, _blip),
    "refused": lambda: melody("B2 B2", 0.11, _buzz),
}
CARDS: dict[str, Recipe] = {
    "level_up": lambda: mix(
        echo(melody("C5 E5 G5 C6", 0.055, _brass)), decay(sine((160, 65), 0.25))
    ),
    "reward": lambda: mix(_chord("F3 C4 G4", 0.9), echo(melody("G5 C6 D6 G6", 0.05, _chime))),
    "reel": lambda: decay(wind(2200, 0.025, 900)),
    "card_lock": lambda: mix(decay(sine((240, 110), 0.09)), bell(note("A4"), 0.22, 4, 0.2)),
    "card_shine": lambda: echo(melody("E6 A6 B6 E7", 0.035, lambda f: bell(f, 0.35, 2, 0.05))),
    "card_take": lambda: mix(swell(wind((600, 3500), 0.25)), melody("G4 D5 G5", 0.04, _chime)),
    "merge": lambda: mix(
        swell(wind((200, 3000), 0.9), 0.9),
        swell(low_pass(supersaw((110, 440), 0.9), 2500), 0.9) / 2,
        delay(0.85, mix(boom(0.8, 130, 900), _chord("A3 E4 A4 B4 E5", 1.5))),
    ),
    "reroll": lambda: echo(decay(wind((1200, 3000), 0.06, 900)), 0.05, 0.8),
    "banish": lambda: mix(decay(sine((700, 70), 0.4), 3), swell(wind((2500, 300), 0.4), 0.1)),
}
WHEEL: dict[str, Recipe] = {
    "wheel_open": lambda: echo(melody("C5 G4 E5 C5 G5 E5 C6", 0.06, _chime)),
    "wheel_peg": lambda: mix(bell(1250, 0.04, 1.6), decay(noise(0.015, 1500, 5000)) / 2),
    "wheel_prize": lambda: mix(melody("G5 C6 E6 G6 E6 G6", 0.07, _chime), _chord("C4 G4 E5", 0.9)),
    "wheel_penalty": lambda: mix(
        melody("F3 E3 D3", 0.14, _buzz), delay(0.42, _chord("B1 F2", 0.8))
    ),
}
RUN: dict[str, Recipe] = {
    "sector_start": lambda: mix(
        swell(wind((3500, 300), 1.2, 700), 0.15), decay(sine((130, 55), 0.9)), _chord("A2 E3", 1.4)
    ),
    "sector_clear": lambda: mix(
        melody("G4 C5 D5", 0.11, _brass), delay(0.33, _chord("C4 G4 C5 G5", 1.4))
    ),
    "victory": lambda: mix(
        melody("G4 C5 E5 G5", 0.12, _brass),
        delay(0.5, _chord("F3 C4 A4 F5 A5", 0.8)),
        delay(0.95, _chord("G3 D4 B4 G5 B5", 0.8)),
        delay(
            1.4, mix(_chord("C3 G3 E4 G5 C6", 2.4), echo(melody("C6 E6 G6 C7", 0.08, _chime)) / 2)
        ),
    ),
    "death": lambda: mix(
        boom(2.2, 130, 1100),
        decay(low_pass(supersaw((440, 33), 2.4), 1600), 2),
        decay(noise(0.9, 2000, 7000)),
    ),
    "revive_offer": lambda: mix(
        echo(melody("A1 A1", 0.22, lambda f: decay(sine((2 * f, f), 0.2))), 0.8, 0.5),
        _chord("A3 B3 E4", 2.0, 0.3) / 3,
    ),
    "revive": lambda: mix(
        boom(0.9, 150, 1200),
        swell(sine((110, 1760), 0.5), 0.7) / 2,
        delay(0.2, _chord("C4 G4 C5 E5", 1.4, 0.15)),
    ),
    "results": lambda: echo(melody("A3 E4 B4 C5", 0.13, _chime), 0.26),
}


def sounds() -> list[Sound]:
    return effects(MENUS | CARDS | WHEEL | RUN)
