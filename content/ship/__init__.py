"""The ships, and flying them."""

from components.combat import Health
from components.heat import Heat, Heating, HeatLook
from components.ship import Controls, Engine, Piloting, Ship, ShipDef, Steering
from components.stats import Stats
from ecs import Collider, Position, Velocity
from ecs.mods import Mod
from systems.ship.autopilot import fly_autopilot
from systems.ship.controls import read_controls
from systems.ship.flight import fly_ship
from systems.ship.heat import build_heat, ease_off
from systems.ship.spent_presses import spend_presses
from systems.terrain.ship_collision import skirt_rocks

from . import art

SYSTEMS = {
    "pilot": (read_controls, fly_autopilot, skirt_rocks, ease_off, fly_ship, build_heat),
    "waiting": (spend_presses,),
}


def setup(mod: Mod) -> None:
    mod.image(*art.images())
    mod.component(Ship, Engine, Controls, Heat)
    mod.prefabs("body", requires=(Position, Velocity, Collider, Ship, Stats, Health))
    mod.definitions("ship", ShipDef)
    mod.settings("heating", Heating)
    mod.settings("heat_look", HeatLook)
    mod.settings("steering", Steering)
    mod.settings("piloting", Piloting)
