import math

import numpy as np
import pytest

from components.enemies import Killed
from components.pickup_look import FlyIn
from components.pickups import Arrivals, Collected, DropDef, Dropped, FlybyDef, Pickup
from components.rewards import Family, QueueReward
from components.run_definition import RunDefinition
from components.sectors import Sector, SectorStarted
from components.ship import Ship
from components.wheel import QueueWheel
from ecs import App, Position, Prefab, Velocity, expire, move
from ecs.draw.items import Polygon, Sprites
from hitstop.game import new_run
from systems.pickups.collecting import collect_pickups
from systems.pickups.look import draw_pickups
from systems.pickups.spawning import drop_pickups, launch_flybys, reset_arrivals
from tests.rig import Rig
from tests.systems.look.rig import Rig as LookRig


@pytest.fixture
def field(run):
    systems = reset_arrivals, launch_flybys, move, expire, drop_pickups, collect_pickups
    rig = Rig(
        *systems, resources=[Sector(), Arrivals()], hears=[Collected, QueueReward, QueueWheel]
    )
    rig.ship = rig.world.get(rig.world.spawn(Ship(), Position()), Position)
    rig.prefabs, rig.sector = run.world.catalog(Prefab), rig.world.resource(Sector)
    return rig


def schedule(field, **changes):
    fields = {"first": 10, "every": 20, "most": 2, "leash": 500} | changes
    chest = field.prefabs["pickup.weapon_chest"]
    field.world.catalog(DropDef).add(DropDef(name="drop.chest", pickup=chest, **fields))


def kill(field, at, *xs):
    """Where the drops lie after kills at `xs`, so many seconds into the sector."""
    x = np.array(xs, float)
    field.sector.elapsed = at
    field.scene.send(Killed(np.arange(len(x)), x, 0 * x, x, x, x.astype(int)))
    field.frames()
    return sorted(field.world.gather(Dropped, Position)[Position].x)


@pytest.mark.parametrize(
    ("name", "action"),
    [
        ("weapon_chest", QueueReward(Family.WEAPON_CHEST)),
        ("artifact_box", QueueReward(Family.ARTIFACT_BOX)),
        ("shooting_star", QueueReward(Family.SHOOTING_STAR)),
    ],
)
def test_a_pickup_within_reach_sends_its_actions_once(field, name, action):
    prefab = field.prefabs[f"pickup.{name}"]
    prefab.spawn(field.world, Position(prefab.try_get(Pickup).reach + 1, 0))
    field.frames(2)
    assert field.heard[Collected] == []
    field.ship.x = 2
    field.frames(3)
    assert field.heard[QueueReward] + field.heard[QueueWheel] == [action]
    assert (len(field.heard[Collected]), len(field.world.gather(Pickup))) == (1, 0)


def test_the_nearest_kill_drops_what_is_due_up_to_its_limit(field):
    schedule(field)
    assert kill(field, 9, 100) == []
    assert kill(field, 10, 300, -110) == [-110]
    assert kill(field, 29, 120) == [-110]
    assert kill(field, 30, 130) == [-110, 130]
    assert kill(field, 200, 140) == [-110, 130]


def test_a_drop_left_far_behind_comes_back_from_the_next_kill(field):
    schedule(field)
    kill(field, 10, 100)
    field.ship.x = 599
    assert kill(field, 11, 700) == [100]
    field.ship.x = 601
    assert kill(field, 12, 700) == [700]


def test_a_new_sector_starts_the_schedule_again(field):
    schedule(field, most=1)
    kill(field, 10, 100)
    field.scene.send(SectorStarted(2, None))
    assert kill(field, 10, 200) == [100, 200]


@pytest.mark.parametrize(
    ("drop", "state", "expected"),
    [
        ({}, "has_boss", []),
        ({"with_boss": True}, "has_boss", [100]),
        ({}, "cleared", []),
        ({"from_sector": 2}, "last", []),
    ],
)
def test_a_drop_keeps_to_its_sectors(field, drop, state, expected):
    schedule(field, **drop)
    setattr(field.sector, state, True)
    assert kill(field, 10, 100) == expected


@pytest.mark.parametrize(
    ("share", "has_boss", "stars"), [(0.49, False, 0), (0.5, False, 1), (0.9, True, 0)]
)
def test_stars_cross_the_second_half_of_an_open_sector(field, run, share, has_boss, stars):
    field.world.catalog(FlybyDef).add(run.world.catalog(FlybyDef)["flyby.shooting_star"])
    field.sector.elapsed, field.sector.has_boss = share * field.sector.duration, has_boss
    field.frames(3)
    assert len(field.world.gather(Pickup, Velocity)) == stars


@pytest.mark.parametrize(("speed", "caught"), [(0, 0), (140, 1), (170, 1)])
def test_a_ship_must_chase_a_star_and_can_start_late(field, run, speed, caught):
    flyby = run.world.catalog(FlybyDef)["flyby.shooting_star"]
    field.world.catalog(FlybyDef).add(flyby)
    field.sector.elapsed = field.sector.duration / 2
    field.until(4)
    while stars := list(field.world.each(Pickup, Position)):
        [(_, (_, star))] = stars
        aim = math.atan2(star.y - field.ship.y, star.x - field.ship.x)
        field.ship.x += speed / 60 * math.cos(aim)
        field.ship.y += speed / 60 * math.sin(aim)
        field.frames()
    assert len(field.heard[Collected]) == caught


def test_the_fly_in_moves_through_the_rewards_freeze(stillfire):
    app, scene = App(), new_run(stillfire, RunDefinition(seed=1, chests=()))
    app.push(scene)
    scene.world.catalog(Prefab)["pickup.weapon_chest"].spawn(scene.world, Position(10, 0))
    heights = []
    for _ in range(3):
        app.frame(0.1)
        for item in app.canvas.items():
            if isinstance(item, Sprites) and item.images[item.image[0]].name == "pickup_chest":
                heights.append(item.y[0])
    assert heights[0] > heights[1] > heights[2]
    assert (scene.time.steps, scene.time.active_labels) == (1, ["weapon-chest"])
    for _ in range(10):
        app.frame(0.1)
    assert not any(scene.world.each(FlyIn))


@pytest.mark.parametrize(("x", "markers"), [(300, 0), (3000, 1), (-3000, 1)])
def test_a_pickup_out_of_sight_has_a_marker_on_its_side_of_the_screen(x, markers):
    rig = LookRig(draw_pickups)
    rig.world.catalog(Prefab)["pickup.weapon_chest"].spawn(rig.world, Position(x, 0))
    rig.run()
    assert sum(isinstance(item, Polygon) for item in rig.canvas.items()) == markers
    middle = rig.canvas.size[0] / 2
    assert [0 < (at - middle) * np.sign(x) < middle for at in rig.drawn("pickup_chest")] == [
        True
    ] * markers
