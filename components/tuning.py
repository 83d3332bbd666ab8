"""The schemas of the game's settings. Each is a resource, filled from one table of TOML."""

from msgspec import Struct

from components.ranges import Amount, Count, Positive, Share
from components.weapons import WeaponDef
from ecs import Prefab


class Launch(Struct, frozen=True, kw_only=True):
    """What a run starts with. `time_scale` becomes the scene's."""

    ship: Prefab
    weapons: tuple[WeaponDef, ...]
    time_scale: Positive
    invulnerable_for: Amount


class Steering(Struct, frozen=True, kw_only=True):
    """The pointer asks for full throttle this many pixels from the ship."""

    pointer_reach: Positive


class HitStops(Struct, frozen=True, kw_only=True):
    """A hit freezes for its base time, plus its extra times the share of the bar it took."""

    shield_base: Amount
    shield_extra: Amount
    hull_base: Amount
    hull_extra: Amount
    shield_break: Amount
    guard: Amount


class Spawner(Struct, frozen=True, kw_only=True):
    """Enemies arrive `distance` away, and come round again if left `leash` behind."""

    rate: Amount
    rate_per_minute: Amount
    hull_per_minute: Amount
    elite_chance_per_minute: Amount
    first_wave: Amount
    wave_period: Positive
    wave_size: Count
    wave_growth: Count
    most: Count
    distance: Positive
    depth: Amount
    leash: Positive
    ahead_share: Share
    ahead_arc: Amount


class Crowding(Struct, frozen=True, kw_only=True):
    """Enemies undo their overlap with up to `neighbours` others, `stiffness` times a second."""

    stiffness: Amount
    neighbours: Count


class StreakReward(Struct, frozen=True, kw_only=True):
    kills: Count
    xp: Amount
    freeze: Amount


class Streaks(Struct, frozen=True, kw_only=True):
    window: Positive
    milestones: tuple[StreakReward, ...]


class Orbs(Struct, frozen=True, kw_only=True):
    """Past `most` orbs, the farthest are merged into one."""

    prefab: Prefab
    draw_radius: Amount
    take_radius: Amount
    draw_speed: Positive
    most: Count


class Levels(Struct, frozen=True, kw_only=True):
    """Level n costs `cost * n`, plus `steepness` times the square of how far past `steep_after`."""

    cost: Positive
    steep_after: Count
    steepness: Amount
    cards: Count
    weapon_slots: Count


class Piloting(Struct, frozen=True, kw_only=True):
    """The autopilot shuns threats within `caution`, and is drawn to orbs and far enemies."""

    caution: Positive
    fear: Amount
    greed: Amount
    hunger: Amount
    swerve: Amount
    reading_time: Amount
