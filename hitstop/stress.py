"""The game's own systems, under a load that is held steady."""

from dataclasses import dataclass
from time import perf_counter

import msgspec
import numpy as np

from components.combat import Bullet, Hurt
from components.enemies import Enemy, Spawns
from components.run import Launch, Run
from components.run_definition import Knobs, RunDefinition
from ecs import App, Clock, Position, Prefab, Scene, Tick, World, math, stored_as, system
from ecs.collector import Collector
from ecs.kernels import warm_up
from ecs.mods import Content, leave_out
from hitstop.game import new_run
from hitstop.simulate import run_until_step
from systems.combat.bullets import launch_bullets

# The field is a square that gives each enemy this much room, about 40 of them to a screen, so
# that a larger load is the same fight over more ground.
AREA_PER_ENEMY = 100.0 * 100.0
WARM_UP_STEPS = 60
# The other kinds are rare in play, however large the swarm.
CROWD = ("enemy.orb", "enemy.charger", "enemy.shooter")


@stored_as("hitstop.stress.Load")
class Load(msgspec.Struct):
    """A resource: the counts to hold, and the hits landed so far."""

    enemies: int
    bullets: int
    kinds: tuple[str, ...] = CROWD
    hits: int = 0

    @property
    def half_side(self) -> float:
        return math.sqrt(max(self.enemies, 1) * AREA_PER_ENEMY) / 2


@system(clock=Clock.SIM)
def top_up(tick: Tick) -> None:
    """Replace the enemies that died and the bullets that were spent, anywhere in the field."""
    world, load, random = tick.world, tick.world.resource(Load), tick.random("stress")
    load.hits += sum(len(hurt.target) for hurt in tick.read(Hurt))
    half = load.half_side
    if (due := load.enemies - world.count(Enemy)) > 0:
        weights = _weights(world, load.kinds)
        total = math.fsum(weights.values())
        shares = [weight / total for weight in weights.values()]
        counts = random.multinomial(due, shares)  # portable: no need, as it is never replayed
        for prefab, count in zip(weights, counts.tolist(), strict=True):
            if count:
                x, y = random.uniform(-half, half, count), random.uniform(-half, half, count)
                prefab.spawn_batch(world, count, Position.columns(x=x, y=y))
    if (due := load.bullets - world.count(Bullet)) > 0:
        weapon = world.resource(Launch).ship.weapons[0]
        x, y = random.uniform(-half, half, due), random.uniform(-half, half, due)
        angle, level = random.uniform(0, math.tau, due), weapon.levels[0]
        launch_bullets(world, weapon.bullet, x, y, angle, level.speed, Bullet(level.damage))


def _weights(world: World, kinds: tuple[str, ...]) -> dict[Prefab, float]:
    """How often each of these enemies spawns, in the order in which they were defined."""
    catalog = world.catalog(Prefab)
    prefabs = sorted([catalog[name] for name in kinds if name in catalog], key=catalog.index)
    return {each: spawns.weight for each in prefabs if (spawns := each.try_get(Spawns))}


def stress_scene(content: Content, enemies: int, bullets: int, seed: int = 0) -> Scene:
    """A run whose spawner is replaced by one that holds these counts, with no terrain or heat."""
    open_space = RunDefinition(seed=seed, chests=(), knobs=Knobs(terrain=0, duration=100))
    scene = new_run(content, open_space, autopilot=True, god=True, picture=False)
    scene.world.add_resource(Load(enemies, bullets))
    leave_out(scene, "spawn_enemies", "recall_stragglers", "build_heat")
    scene.add_system(top_up, stage="spawn", after="actions", before="pilot")
    return scene


@dataclass(frozen=True, slots=True)
class Report:
    enemies: int
    bullets: int
    steps: int
    hits: int
    kills: int
    step_ms_median: float
    step_ms_p99: float
    system_ms: dict[str, float]


def stress(content: Content, enemies: int, bullets: int, steps: int, seed: int = 0) -> Report:
    """Time whole frames of one step, collection included. Frozen frames are not counted."""
    app, scene = App(), stress_scene(content, enemies, bullets, seed)
    warm_up()  # only now, since its systems bring kernels of their own
    load, run = scene.world.resource(Load), scene.world.resource(Run)
    app.push(scene)
    with Collector() as collector:
        for _ in range(WARM_UP_STEPS):
            run_until_step(app, scene, app.step)
            collector.after_frame()
        load.hits = run.kills = 0
        seconds_by_system = scene.profile()
        step_ms: list[float] = []
        while len(step_ms) < steps:
            before, began = scene.time.steps, perf_counter()
            app.frame(app.step)
            collector.after_frame()
            if ran := scene.time.steps - before:
                step_ms += [(perf_counter() - began) * 1000 / ran] * ran
    slowest_first = sorted(seconds_by_system.items(), key=lambda item: -item[1])
    return Report(
        enemies=enemies,
        bullets=bullets,
        steps=len(step_ms),
        hits=load.hits,
        kills=run.kills,
        step_ms_median=round(float(np.median(step_ms)), 3),
        step_ms_p99=round(float(np.percentile(step_ms, 99)), 3),
        system_ms={name: round(total * 1000 / len(step_ms), 3) for name, total in slowest_first},
    )
