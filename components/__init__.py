"""Stillfire's data: components, events, resources and the schemas of its definitions.

Mods may rely on the names here, which docs/modding/game-api.md describes. The modules may change.

Every class has `@stored_as`, so that it can move or be renamed with no migration. Never edit that
name, even when it no longer matches the code: saves and replays hold it, and digests and the order
of tables depend on it. Give a new class its module's path and its own name. Renaming a component
still changes its TOML key.
"""

from components.actions import Aimed, Boost, Cast, Potency, Protect, Recharge, Repair
from components.affixes import Elite
from components.areas import Aura, Shove, Strike
from components.attract import AttractMode
from components.boss_attacks import AttackDue
from components.bosses import (
    Boss,
    BossDefeated,
    BossEnraged,
    BossIntro,
    BossPart,
    BossPartDestroyed,
    BossPhase,
)
from components.combat import (
    Bullet,
    Damage,
    Health,
    HullHit,
    Hurt,
    Invulnerable,
    Jolt,
    Rammed,
    Shield,
    ShieldBroke,
    ShieldHit,
    Side,
)
from components.effect_rules import Triggered
from components.effects import Afflict, ArtifactDef, GainArtifact, StatusDef
from components.enemies import Enemy, Killed, Summon
from components.experience import Experience, GainXp
from components.happenings import EventCompleted
from components.look import Blast
from components.pickups import Collected
from components.results import GameOver, Results
from components.rewards import Family, QueueReward
from components.run import Run, TierAdvanced
from components.screens import PhaseChanged, RunPhase
from components.sectors import Difficulty, Sector, SectorCleared, SectorStarted
from components.ship import Ship
from components.shots import Detonated, Launched, ShipShot
from components.sound import Cue
from components.stats import StatDef, Stats
from components.weapons import Equip, Fired, Weapon, WeaponDef

__all__ = [
    "Afflict",
    "Aimed",
    "ArtifactDef",
    "AttackDue",
    "AttractMode",
    "Aura",
    "Blast",
    "Boost",
    "Boss",
    "BossDefeated",
    "BossEnraged",
    "BossIntro",
    "BossPart",
    "BossPartDestroyed",
    "BossPhase",
    "Bullet",
    "Cast",
    "Collected",
    "Cue",
    "Damage",
    "Detonated",
    "Difficulty",
    "Elite",
    "Enemy",
    "Equip",
    "EventCompleted",
    "Experience",
    "Family",
    "Fired",
    "GainArtifact",
    "GainXp",
    "GameOver",
    "Health",
    "HullHit",
    "Hurt",
    "Invulnerable",
    "Jolt",
    "Killed",
    "Launched",
    "PhaseChanged",
    "Potency",
    "Protect",
    "QueueReward",
    "Rammed",
    "Recharge",
    "Repair",
    "Results",
    "Run",
    "RunPhase",
    "Sector",
    "SectorCleared",
    "SectorStarted",
    "Shield",
    "ShieldBroke",
    "ShieldHit",
    "Ship",
    "ShipShot",
    "Shove",
    "Side",
    "StatDef",
    "Stats",
    "StatusDef",
    "Strike",
    "Summon",
    "TierAdvanced",
    "Triggered",
    "Weapon",
    "WeaponDef",
]
