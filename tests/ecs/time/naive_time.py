"""The rules of time, written as plainly as can be. It shares no code with the engine.

Its tests use only powers of two, so its floats are exact and it needs no tolerance.
"""

import math
from dataclasses import dataclass

STEP, MAX_FRAME, CAP = 1 / 64, 1 / 16, 64


@dataclass(eq=False)
class Effect:
    factor: float
    left: float | None
    label: str
    key: str | None = None
    owner: int | None = None
    target: int | type | None = None
    exclude: tuple = ()
    sim: bool = False
    holder: int | None = None
    released: bool = False


@dataclass
class Zone:
    factor: float
    radius: float
    only: type | None


@dataclass(eq=False)
class Pause:
    owner: int | None
    released: bool = False


class NaiveScene:
    """Entities are indices into `parents`, and live on a line."""

    def __init__(self, app):
        self.app = app
        self.parents, self.dead, self.time_scales = [], set(), {}
        self.memberships, self.places, self.zones = set(), {}, {}
        self.all_effects, self.all_pauses, self.limits = [], [], {}
        self.scale = 1
        self.reset()

    def reset(self):
        self.waiting = self.steps = self.elapsed = self.fixed_elapsed = self.raw_elapsed = 0

    def ancestry(self, entity):
        return [] if entity is None else [entity, *self.ancestry(self.parents[entity])]

    def alive(self, entity):
        return isinstance(entity, type) or self.dead.isdisjoint(self.ancestry(entity))

    def names(self, entity):
        ancestry = self.ancestry(entity)
        return {*ancestry, *(group for member, group in self.memberships if member in ancestry)}

    def anchor(self, entity):
        return next((each for each in self.ancestry(entity) if each in self.places), None)

    def zoned(self, entity):
        for holder, zone in self.zones.items():
            centre, body = self.anchor(holder), self.anchor(entity)
            if not self.alive(holder) or None in (centre, body) or centre == body:
                continue
            is_near = abs(self.places[centre] - self.places[body]) <= zone.radius
            if is_near and (zone.only is None or (body, zone.only) in self.memberships):
                yield zone.factor

    def living(self):
        return list(filter(self.alive, range(len(self.parents))))

    def active(self, thing):
        if thing.released or not self.alive(thing.owner):
            return False
        if isinstance(thing, Pause):
            return True
        lasts = thing.left is None or thing.left > 0
        return lasts and self.alive(thing.target) and self.alive(thing.holder)

    def effects(self):
        return list(filter(self.active, self.all_effects))

    def paused(self):
        return any(map(self.active, self.all_pauses))

    def winners(self, target):
        effects = [effect for effect in self.effects() if effect.target == target]
        for index, effect in enumerate(effects):
            if effect.key is None or effect.key not in [e.key for e in effects[index + 1 :]]:
                low, high = self.limits.get(effect.key, (0, math.inf))
                yield effect, min(max(effect.factor, low), high)

    def level(self, entity=None):
        spared = self.names(entity)
        factors = [f for effect, f in self.winners(None) if spared.isdisjoint(effect.exclude)]
        return min(self.app.speed * self.scale * math.prod(factors), CAP)

    def own(self, entity):
        factors = [f for name in self.names(entity) for _, f in self.winners(name)]
        return math.prod([*factors, *self.zoned(entity)])

    def pace(self):
        return max(map(self.level, [None, *self.living()]))

    def dts(self, length):
        """The scene's dt, then each living entity's."""
        return [length * self.level()] + [
            length * self.level(e) * min(self.own(e) * self.time_scales.get(e, 1), CAP)
            for e in self.living()
        ]

    def timed(self, sim):
        return [e for e in self.effects() if e.left is not None and e.sim == sim]


class NaiveApp:
    def __init__(self, scenes):
        self.scenes = [NaiveScene(self) for _ in range(scenes)]
        self.speed, self.halted = 1, False
        self.stack, self.changes = [], []

    def apply_changes(self):
        for change, scene, covers in self.changes:
            if change == "push":
                self.stack.append((scene, covers))
                scene.reset()
            elif change == "pop":
                left, _ = self.stack.pop()
                for thing in left.all_effects + left.all_pauses:
                    thing.released = True
            else:
                for each, _ in self.stack:
                    each.reset()
        self.changes = []

    def frame(self, raw_dt, run_system):
        """`run_system(phase, scene, dts)` stands for the one system of each phase."""
        raw_dt, running = min(raw_dt, MAX_FRAME), []
        for scene, covers in [] if self.halted else self.stack:
            running = [scene] if covers else [*running, scene]
        for scene in running:
            scene.raw_elapsed += raw_dt
        running = [scene for scene in running if not scene.paused()]
        dts = {}
        for scene in running:
            for effect in scene.timed(sim=False):
                effect.left -= raw_dt
            scene.elapsed += raw_dt * scene.level()
            dts[scene] = [raw_dt * scene.level()]
        for scene in reversed(running):
            run_system("INPUT", scene, dts[scene])
        for scene in running:
            self.run_steps(scene, raw_dt, run_system)
            run_system("UPDATE", scene, dts[scene])
        self.apply_changes()

    def run_steps(self, scene, raw_dt, run_system):
        scene.waiting += raw_dt * scene.pace()
        while scene.waiting >= STEP and not (scene.paused() or self.changes or self.halted):
            pace, ageing = scene.pace(), scene.timed(sim=True)
            dts = scene.dts(STEP / pace)
            scene.steps += 1
            scene.fixed_elapsed += dts[0]
            run_system("FIXED", scene, dts)
            for effect in ageing:
                effect.left -= dts[0]
            scene.waiting = (scene.waiting - STEP) / pace * scene.pace()
        scene.waiting %= STEP
