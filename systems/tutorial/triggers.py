"""What triggers a lesson: what has just happened, and what is on screen."""

import numpy as np

from components.affixes import Elite
from components.combat import ShieldBroke
from components.enemies import Enemy
from components.experience import Milestone, XpOrb
from components.happenings import Happening
from components.heat import Overheating, Stalled
from components.pickups import GiftDef, Gives
from components.rocks import Rock
from components.sectors import Charging, Sector
from components.terrain import Hub, Prop, Puddle, Tailwind, Trap
from components.tutorial import LessonDef, Moment, Sight, TutorialLook
from ecs import Component, Ids, Position, Prefab, Tick, World, math

_EVENTS: dict[Moment, type] = {
    "shield_broke": ShieldBroke,
    "streak": Milestone,
    "overheating": Overheating,
    "stalled": Stalled,
}
_SIGHTS: dict[Sight, type[Component]] = {
    "orb": XpOrb,
    "elite": Elite,
    "event": Happening,
    "rock": Rock,
    "prop": Prop,
    "hub": Hub,
    "puddle": Puddle,
    "trap": Trap,
}


def moments(tick: Tick) -> set[Moment]:
    world = tick.world
    now = {moment for moment, event in _EVENTS.items() if tick.read(event)}
    if world.resource(Sector).overtime and any(world.each(Charging)):
        now.add("overtime")
    # A tailwind eases toward 1 without ever getting there.
    if any(round(tailwind.speed, 1) > 1 for _, (tailwind,) in world.each(Tailwind)):
        now.add("spoke")
    return now


def visible_example(tick: Tick, lesson: LessonDef) -> int | None:
    """The example of a lesson that is nearest to the middle of the screen, if one is on it."""
    examples = _examples(tick.world, lesson)
    if examples is None or not len(examples):
        return None
    at, (width, height) = tick.world.read(examples, Position), tick.canvas.size
    x, y = tick.camera.to_screen(at.x, at.y, (0, 0))
    inset = tick.world.resource(TutorialLook).inset
    seen = ((np.abs(x) <= width / 2 - inset) & (np.abs(y) <= height / 2 - inset)).nonzero()[0]
    return int(examples[seen[math.hypot(x, y)[seen].argmin()]]) if len(seen) else None


def _examples(world: World, lesson: LessonDef) -> Ids | None:
    """By name, since a hot reload may leave a lesson with an old version of what it is about."""
    if lesson.enemy:
        enemies, prefabs = world.gather(Enemy, Position), world.catalog(Prefab)
        wanted = prefabs.index(prefabs[lesson.enemy.name])
        return enemies.entities.compress(enemies[Enemy].kind == wanted)
    if lesson.gift:
        pickups, gifts = world.gather(Gives, Position), world.catalog(GiftDef)
        wanted = gifts.index(gifts[lesson.gift.name])
        return pickups.entities.compress(pickups[Gives].gift == wanted)
    return world.gather(_SIGHTS[lesson.sight], Position).entities if lesson.sight else None
