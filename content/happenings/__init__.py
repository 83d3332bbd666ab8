"""What players know as events."""

from components.happening_look import HappeningLook, OutcomeLook
from components.happenings import Happening, HappeningDef, HappeningRules
from components.outcomes import (
    Ambush,
    Cascade,
    CometShower,
    GainLevel,
    HealingField,
    Place,
    ScatterOrbs,
    StarPower,
    Vortex,
)
from ecs.mods import Mod
from systems.happenings.actions import (
    grant_levels,
    grant_star_power,
    place_prefabs,
    scatter_orbs,
    spring_ambushes,
)
from systems.happenings.charging import charge_happenings, enter_happenings
from systems.happenings.look import celebrate, draw_happenings
from systems.happenings.outcome_look import (
    draw_cascades,
    draw_comets,
    draw_healing_fields,
    draw_star_power,
    draw_vortices,
    shed_sparkles,
)
from systems.happenings.phenomena import (
    heal_in_fields,
    shower_comets,
    spread_cascades,
    swirl_vortices,
)
from systems.happenings.placement import survey_sites

from . import art

SYSTEMS = {
    "spawn": (survey_sites,),
    "behaviour": (heal_in_fields, swirl_vortices, shower_comets, spread_cascades),
    # Ahead of "collect" and "rewards", so that a sector does not end before an outcome is given.
    "triggers": (
        enter_happenings,
        charge_happenings,
        grant_levels,
        grant_star_power,
        scatter_orbs,
        spring_ambushes,
        place_prefabs,
    ),
    "look": (celebrate, shed_sparkles),
    "draw": (
        draw_happenings,
        draw_healing_fields,
        draw_vortices,
        draw_cascades,
        draw_comets,
        draw_star_power,
    ),
}


def setup(mod: Mod) -> None:
    mod.image(*art.images())
    mod.component(Happening, HealingField, Vortex, CometShower, Cascade)
    mod.prefabs("phenomenon")
    mod.action(GainLevel, StarPower, ScatterOrbs, Ambush, Place)
    mod.definitions("happening", HappeningDef)
    mod.settings("happenings", HappeningRules)
    mod.settings("happening_look", HappeningLook)
    mod.settings("outcome_look", OutcomeLook)
