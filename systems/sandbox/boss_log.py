"""Writing down what a boss does."""

from components.boss_attacks import Attack, AttackDue
from components.bosses import Boss, BossDefeated, BossPhase, Duel
from components.enemies import Enemy
from components.sandbox import BossEvent, BossHappening, BossLog
from ecs import Clock, Tick, World, system

KEPT_EVENTS = 200


def note(tick: Tick, event: BossHappening, detail: str = "") -> None:
    log = tick.world.resource(BossLog)
    if event == "arrived":
        titles = (duel.fight.title for _, (duel,) in tick.world.each(Duel) if duel.fight)
        log.boss, log.enraged = next(titles, ""), False
    log.events.append(BossEvent(round(tick.time.fixed_elapsed, 3), log.boss, event, detail))
    del log.events[:-KEPT_EVENTS]


@system(clock=Clock.SIM)
def log_attacks(tick: Tick) -> None:
    """One entry for each burst. It runs before a change of phase can take the attack away."""
    for due in tick.read(AttackDue):
        attack = tick.world.try_get(due.attack, Attack)
        if attack and due.number % max(attack.shots, 1) == 0:
            note(tick, "attack", _name_of(tick.world, due.attack))


@system(clock=Clock.SIM)
def log_turns(tick: Tick) -> None:
    log = tick.world.resource(BossLog)
    for change in tick.read(BossPhase):
        note(tick, "phase", f"{change.phase} {change.fight.phase(change.phase).title}".strip())
    if not log.enraged and any(boss.vulnerability > 1 for _, (boss,) in tick.world.each(Boss)):
        log.enraged = True
        note(tick, "enraged")
    for _ in tick.read(BossDefeated):
        note(tick, "defeated")


def _name_of(world: World, attack: int) -> str:
    """An attack does not know its prefab, but a boss's are spawned in the order of its phase's."""
    if part := world.try_get(attack, Enemy):
        return part.cause
    for entity, (boss,) in world.each(Boss):
        own = sorted(child for child in world.children(entity) if world.has(child, Attack))
        prefabs = boss.fight.phase(boss.phase).attacks if boss.fight else ()
        for child, prefab in zip(own, prefabs, strict=False):
            if child == attack:
                return prefab.name
    return ""
