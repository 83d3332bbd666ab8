"""The game's own systems, under a load that is held steady."""

from dataclasses import dataclass
from time import perf_counter

import msgspec
import numpy as np

from components.combat import Bullet, Hurt
from components.enemies import Enemy, Spawns
from components.run import Launch, Run
from components.run_definition import Knobs, RunDefinition
from ecs import App, Clock, Floats, Position, Prefab, Scene, Tick, math, stored_as, system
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

    def places(count: int) -> Floats:
        return random.uniform(-load.half_side, load.half_side, (2, count))

    weights = {
        prefab: spawns.weight
        for prefab in world.catalog(Prefab)
        if prefab.name in load.kinds and (spawns := prefab.try_get(Spawns))
    }
    enemies_due = max(load.enemies - world.count(Enemy), 0)
    bullets_due = max(load.bullets - world.count(Bullet), 0)
    shares = np.array(list(weights.values())) / math.fsum(weights.values())
    counts = random.multinomial(enemies_due, shares)  # portable: no need, as it is never replayed
    for prefab, count in zip(weights, counts, strict=True):
        if count:
            x, y = places(count)
            prefab.spawn_batch(world, count, Position.columns(x=x, y=y))
    if bullets_due:
        weapon = world.resource(Launch).ship.weapons[0]
        (x, y), level = places(bullets_due), weapon.levels[0]
        angle = random.uniform(0, math.tau, bullets_due)
        launch_bullets(world, weapon.bullet, x, y, angle, level.speed, Bullet(level.damage))


def stress_scene(content: Content, enemies: int, bullets: int, seed: int = 0) -> Scene:
    """A run whose spawner is replaced by one that holds these counts, with no terrain or heat."""
    open_space = RunDefinition(seed=seed, knobs=Knobs(terrain=0, duration=100))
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
    warm_up()
    app, scene = App(), stress_scene(content, enemies, bullets, seed)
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
