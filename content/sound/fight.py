"""Recipes for weapons, hits, kills and bosses."""

from ecs import Array, Sound
from ecs.sound.synth import (
    bell,
    decay,
    delay,
    drive,
    echo,
    low_pass,
    melody,
    mix,
    noise,
    saw,
    sine,
    square,
    supersaw,
    swell,
)

from .recipes import Recipe, boom, effects, wind


def _zap(start: float, end: float, seconds: float, high: float = 4000) -> Array:
    return decay(low_pass(square((start, end), seconds), high), 4)


def _horn(hertz: float, seconds: float) -> Array:
    return swell(low_pass(drive(supersaw(hertz, seconds), 2), 900), 0.15)


WEAPONS: dict[str, Recipe] = {
    "pulse": lambda: _zap(1100, 260, 0.11, 2600),
    "droid": lambda: decay(sine((1700, 700), 0.06)),
    "needler": lambda: mix(decay(sine((2600, 1300), 0.05)), 0.4 * decay(noise(0.02, 3000, 7000))),
    "scatter": lambda: mix(decay(noise(0.22, 500, 3800), 7), decay(sine((220, 70), 0.13))),
    "flak": lambda: mix(decay(sine((330, 110), 0.14)), 0.6 * bell(196, 0.16, 3.7, 0.5)),
    "seeker": lambda: mix(swell(wind((500, 2200), 0.4, 600), 0.2), decay(sine((180, 90), 0.09))),
    "mortar": lambda: mix(decay(sine((90, 260), 0.2), 6), 0.4 * decay(noise(0.12, 150, 900))),
    "lance": lambda: mix(
        decay(low_pass(supersaw((1320, 440), 0.34), 5000), 3), decay(sine(110, 0.3)) / 2
    ),
    "stinger": lambda: echo(decay(sine((900, 2100), 0.07), 3), 0.045, 0.5),
    "torch": lambda: swell(mix(noise(0.3, 150, 1100), noise(0.3, 2500, 5000) / 6), 0.2),
    "blades": lambda: mix(swell(wind((1400, 3400), 0.3), 0.4), delay(0.1, bell(1760, 0.5, 1.41))),
    "tempest": lambda: decay(drive(saw((190, 80), 0.12) * noise(0.12, 900, 5000), 4)),
    "starburst": lambda: mix(
        boom(0.25, 200, 1800), melody("A5 E6 A6", 0.03, lambda f: bell(f, 0.3))
    ),
    "armada": lambda: mix(
        echo(decay(sine((200, 70), 0.1)), 0.06, 0.6), swell(wind((300, 1400), 0.5))
    ),
    "prism": lambda: melody(
        "A4 E5 B5", 0.02, lambda f: decay(low_pass(supersaw((2 * f, f), 0.35), 5000), 3)
    ),
    "corona": lambda: mix(
        melody("A2 E3 A3", 0, lambda f: _horn(f, 0.8)), swell(wind(900, 0.8), 0.2)
    ),
}
HARM: dict[str, Recipe] = {
    "hit": lambda: mix(decay(noise(0.035, 900, 3200)), decay(sine((520, 240), 0.045))),
    "kill": lambda: mix(decay(sine((420, 90), 0.15)), 0.8 * decay(noise(0.17, 400, 2600), 7)),
    "heavy_kill": lambda: boom(0.45, 170, 1100),
    "massacre": lambda: mix(boom(0.9, 120, 700), echo(decay(noise(0.08, 1200, 4000)), 0.07, 0.6)),
    "strike": lambda: boom(0.38, 140, 1500),
    "blast": lambda: boom(0.8, 130, 1300),
    "enemy_shot": lambda: decay(sine((420, 700), 0.13, vibrato=0.2, rate=55), 3),
}
BOSSES: dict[str, Recipe] = {
    "boss_intro": lambda: mix(
        boom(1.5, 100, 500),
        melody("E2 B2", 0, lambda f: _horn(f, 1.1)),
        delay(0.8, melody("F2 B2 F3", 0, lambda f: _horn(f, 1.8))),
    ),
    "boss_attack": lambda: mix(_zap(260, 80, 0.22, 1200), 0.4 * decay(noise(0.15, 200, 1000))),
    "boss_phase": lambda: mix(
        boom(1.2, 120, 900), swell(low_pass(drive(supersaw((70, 190), 1.2), 3), 1500), 0.4)
    ),
    "boss_defeat": lambda: mix(
        boom(2.5, 110, 800),
        0.7 * decay(low_pass(supersaw((660, 41), 2.4), 2000), 2),
        0.4 * swell(wind((3000, 200), 2.5), 0.2),
    ),
}


def sounds() -> list[Sound]:
    return effects({f"weapon_{name}": each for name, each in WEAPONS.items()} | HARM | BOSSES)
