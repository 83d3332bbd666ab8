"""Rocks, hubs, spokes, props, traps, puddles, vents and racer lanes."""

from components.chunks import ScatterDef, Terrain, TerrainRules
from components.rocks import HullShape, OutlineDef, Rock, RockRules
from components.terrain import (
    Hub,
    IgnoresRocks,
    InPuddle,
    Prop,
    Puddle,
    Site,
    Spoke,
    Tailwind,
    Trap,
)
from components.terrain_hazards import RacerLane, Traffic, Vent
from components.terrain_look import LaneLook, TerrainLook
from ecs import Scene
from ecs.mods import Mod
from systems.terrain.chunks import stream_chunks
from systems.terrain.lanes import dismiss_traffic, send_traffic
from systems.terrain.look import (
    draw_hubs,
    draw_incoming,
    draw_lanes,
    draw_puddles,
    draw_spokes,
    spark_terrain,
    spread_hub_light,
)
from systems.terrain.props import break_props, ram_props
from systems.terrain.rocks import chart_rocks, keep_out_of_rocks, watch_rocks
from systems.terrain.ship_collision import block_hulls
from systems.terrain.surroundings import light_hubs, ride_spokes, wade_puddles
from systems.terrain.traps import land_incoming, spring_traps
from systems.terrain.vents import erupt_vents

from . import art, planet_art

SYSTEMS = {
    "actions": (land_incoming,),
    "spawn": (
        stream_chunks,
        chart_rocks,
        light_hubs,
        ride_spokes,
        wade_puddles,
        spring_traps,
        erupt_vents,
        dismiss_traffic,
        send_traffic,
    ),
    "motion": (block_hulls,),
    "hits": (ram_props,),
    "aftermath": (break_props,),
    "finish": (keep_out_of_rocks,),
    "look": (spark_terrain, spread_hub_light),
    "draw": (draw_spokes, draw_lanes, draw_hubs, draw_puddles, draw_incoming),
}


def setup(mod: Mod) -> None:
    mod.image(*art.images(), *planet_art.images())
    mod.component(Rock, HullShape, IgnoresRocks, Hub, Spoke, Puddle, Tailwind, Trap, Prop, Site)
    mod.component(Vent, RacerLane, Traffic)
    mod.prefabs("feature")
    mod.definitions("outline", OutlineDef)
    mod.definitions("scatter", ScatterDef)
    mod.settings("terrain", TerrainRules)
    mod.settings("rock_rules", RockRules)
    mod.settings("terrain_look", TerrainLook)
    mod.settings("lane_look", LaneLook)
    mod.on_scene(_start)


def _start(scene: Scene) -> None:
    scene.world.add_resource(Terrain())
    scene.world.add_resource(InPuddle())
    watch_rocks(scene)
