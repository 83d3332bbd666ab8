"""Recipes for the ship, its heat, what it picks up, the terrain and events."""

from ecs import Array, Sound
from ecs.sound.synth import (
    bell,
    decay,
    delay,
    drive,
    echo,
    fade,
    low_pass,
    melody,
    mix,
    noise,
    note,
    saw,
    sine,
    square,
    supersaw,
    swell,
)

from .recipes import Recipe, boom, effects, wind


def _beep(hertz: float) -> Array:
    return fade(low_pass(square(hertz, 0.08), 2200), 0.005, 0.02)


def _chime(hertz: float) -> Array:
    return bell(hertz, 0.6)


def _shard(hertz: float) -> Array:
    return bell(hertz, 0.3, 2.76, 0.3)


SHIP: dict[str, Recipe] = {
    "shield_hit": lambda: mix(bell((880, 620), 0.25, 1.5, 0.6), 0.6 * decay(sine((200, 90), 0.12))),
    "shield_break": lambda: mix(
        boom(0.5, 180, 900),
        decay(noise(0.5, 3000, 9000)) / 2,
        melody("E7 B6 F6 D7 A6 E6", 0.035, _shard) / 2,
        decay(low_pass(saw((900, 70), 0.6), 2500), 3) / 2,
    ),
    "shield_up": lambda: mix(swell(sine((220, 880), 0.3), 0.8), delay(0.24, _chime(note("A5")))),
    "hull_hit": lambda: drive(mix(boom(0.35, 150, 1600), bell(130, 0.35, 2.41, 0.9)), 2),
    "low_hull": lambda: melody("E4 C4", 0.13, _beep),
    "overheating": lambda: melody("B5 B5 B5", 0.11, _beep),
    "stall": lambda: mix(
        decay(low_pass(saw((330, 35), 0.9), 1200), 2), swell(noise(1.2, 2500, 7000), 0.1) / 2
    ),
    "cooled": lambda: mix(swell(low_pass(saw((55, 330), 0.4), 1400), 0.8), delay(0.34, _beep(660))),
    "xp": lambda: bell(note("A5"), 0.14, 2, 0.1),
    "streak": lambda: echo(
        melody("A4 E5 A5", 0.05, lambda f: decay(low_pass(supersaw(f, 0.25), 4500)))
    ),
    "pickup": lambda: mix(swell(wind((800, 4000), 0.2), 0.8), melody("E5 A5 E6", 0.05, _chime)),
}
TERRAIN: dict[str, Recipe] = {
    "hub_lit": lambda: mix(
        melody("A2 E3 A3 E4", 0.04, lambda f: swell(low_pass(supersaw(f, 1.2), 1600), 0.25)) / 2,
        delay(0.25, echo(_chime(note("E6")))),
    ),
    "tripped": lambda: echo(decay(low_pass(square((350, 700), 0.16), 2000), 1), 0.18, 0.5),
    "prop_break": lambda: mix(
        echo(decay(noise(0.05, 600, 3000)), 0.035, 0.6), bell(240, 0.14, 1.73, 0.6)
    ),
    "rock_hit": lambda: mix(decay(noise(0.04, 300, 1400)), decay(sine((260, 170), 0.04))),
}
EVENTS: dict[str, Recipe] = {
    "event_start": lambda: melody("A4 E5", 0.09, lambda f: swell(sine(f, 0.35), 0.15)),
    "event_complete": lambda: echo(melody("A4 C5 E5 B5", 0.06, _chime)),
    "event_heal": lambda: melody("C5 E5 G5 C6", 0.12, lambda f: swell(sine(f, 0.9, 0.006, 6), 0.2)),
    "event_star": lambda: echo(melody("C5 E5 G5 C6 E5 G5 C6 E6 G6", 0.05, _beep)),
    "event_horde": lambda: mix(
        boom(0.7, 110, 600),
        melody("B2 F3 B2 F3", 0.2, lambda f: decay(low_pass(supersaw(f, 0.4), 1400), 2)),
    ),
    "event_blast": lambda: mix(boom(1.3, 140, 1400), decay(wind((4000, 300), 1.0), 3) / 2),
    "event_vortex": lambda: mix(
        swell(sine((500, 60), 1.6, 0.25, 9), 0.2), swell(wind((2400, 150), 1.6), 0.3)
    ),
}
# Each is a whole number of cycles long, so it loops without a seam.
LOOPS: dict[str, Recipe] = {
    "engine": lambda: mix(0.4 * noise(2, 70, 420), 0.2 * low_pass(saw(55, 2), 240)),
    "charge": lambda: mix(sine(220, 1), sine(330, 1) / 2) * (0.3 + 0.15 * sine(8, 1)),
}


def sounds() -> list[Sound]:
    return [*effects(SHIP | TERRAIN | EVENTS), *(Sound(*each) for each in LOOPS.items())]
