"""The one system that lowers a shield or a hull."""

import numpy as np

from components.bosses import Boss
from components.combat import Armour, Damage, Health, Hurt, Immortal, Invulnerable, Shield
from components.heat import Stall
from ecs import Clock, Floats, Ids, Indices, Mask, Position, Tick, World, distinct, system

# A shield with less than this left is a rounding error, and has broken.
_EPSILON = 1e-9


@system(clock=Clock.SIM)
def apply_damage(tick: Tick) -> None:
    """Invulnerability, armour, a boss's cover and rage, then any shield, or else the hull."""
    world = tick.world
    for damage in tick.read(Damage):
        target, amount, cause = damage.target, damage.amount, damage.cause
        if isinstance(cause, str):
            cause = np.full(len(target), cause)
        if damage.is_hit:
            amount = _after_armour(world, target, amount)
        if world.count(Boss):
            amount = amount * _vulnerability(world, target)
        exposed = world.has_batch(target, Health) & world.has_batch(target, Position)
        exposed &= (amount > 0) & ~world.has_batch(target, Invulnerable)
        if np.count_nonzero(exposed) < len(target):
            target, amount, cause = target[exposed], amount[exposed], cause[exposed]
        shielded = world.has_batch(target, Shield)
        absorbed, broke = _absorb(world, target, amount, shielded.nonzero()[0])
        if damage.drain or np.count_nonzero(shielded):
            amount = amount * (absorbed == 0) * (not damage.drain)
            landed = absorbed + amount > 0
            world.write(target[shielded & landed], Shield, quiet=0.0)
            target, amount, cause = target[landed], amount[landed], cause[landed]
            absorbed, broke = absorbed[landed], broke[landed]
        if len(target):
            at = world.read(target, Position)
            overkill = _damage_hulls(world, target, amount)
            tick.send(
                Hurt(target, absorbed, amount, broke, at.x, at.y, damage.is_hit, overkill, cause)
            )


def _after_armour(world: World, target: Ids, amount: Floats) -> Floats:
    rows = world.has_batch(target, Armour).nonzero()[0]
    if len(rows):
        armour, amount = world.read(target[rows], Armour), amount.copy()
        amount[rows] = np.maximum(amount[rows] - armour.amount, amount[rows] * armour.least_share)
    return amount


def _vulnerability(world: World, target: Ids) -> Floats:
    factor, bosses = np.ones(len(target)), world.has_batch(target, Boss)
    boss = world.read(target[bosses], Boss)
    factor[bosses] = boss.vulnerability * (1 - boss.cover)
    return factor


def _absorb(world: World, target: Ids, amount: Floats, rows: Indices) -> tuple[Floats, Mask]:
    """What the shields of these `rows` take of each hit, in order, and the hits that break one."""
    absorbed, broke = np.zeros(len(target)), np.zeros(len(target), np.bool_)
    if len(rows):
        rows = rows[~world.has_batch(target[rows], Stall)]
    if not len(rows):
        return absorbed, broke
    rows = rows[np.argsort(target[rows], kind="stable")]
    ids, first, group = np.unique(target[rows], return_index=True, return_inverse=True)
    charge, hits = world.read(ids, Shield).charge, amount[rows]
    earlier = np.cumsum(hits) - hits
    left = charge[group] - (earlier - earlier[first][group])
    absorbed[rows] = np.where(left > _EPSILON, np.minimum(hits, left), 0.0)
    broke[rows] = (left > _EPSILON) & (left - hits <= _EPSILON)
    charge = np.maximum(charge - np.bincount(group, absorbed[rows]), 0.0)
    charge[group[broke[rows]]] = 0.0
    world.write(ids, Shield, charge=charge)
    return absorbed, broke


def _damage_hulls(world: World, target: Ids, amount: Floats) -> Floats:
    """Returns each row's overkill. Harms to one target share its overkill in proportion."""
    group: Indices | slice = slice(None)
    total = amount
    if len(ids := distinct(target)) < len(target):
        target, group = ids, ids.searchsorted(target)
        total = np.bincount(group, amount).astype(np.float64, copy=False)
    mortal = ~world.has_batch(target, Immortal)
    left = world.read(target, Health).hull - total * mortal
    world.write(target, Health, hull=np.maximum(left, 0.0))
    overkill: Floats = amount * (np.maximum(-left, 0.0) / np.maximum(total, _EPSILON))[group]
    return overkill
