"""The sandbox. It is no subject of `mod.py`, so an ordinary run has none of it."""

from functools import partial

from components.sandbox import BossLog, SandboxRules
from components.sandbox_look import Panel, Views
from components.spawning import Pacing
from ecs import Scene
from ecs.mods import leave_out, run_only_if
from systems.bosses.fight import start_fights
from systems.enemies.spawner import recall_stragglers, summon_enemies
from systems.hud.hint import draw_hint
from systems.look.sky import draw_sky
from systems.rewards.queue import open_reward
from systems.run.cinematics import raise_banner
from systems.sandbox import course, enemies, ship, traps, tuning, views
from systems.sandbox.boss_log import log_attacks, log_turns
from systems.sandbox.console import CONSOLE_COMMANDS
from systems.sandbox.cursor import draw_cursor, work_cursor
from systems.sandbox.panel import draw_panel, work_panel
from systems.sandbox.planners import PLANNERS
from systems.sandbox.plans import execute
from systems.sandbox.wireframe import draw_wireframe
from systems.sandbox.zones import draw_zones
from systems.ship.flight import fly_ship
from systems.terrain.chunks import stream_chunks
from systems.terrain.surroundings import ride_spokes
from systems.terrain.traps import spring_traps
from systems.terrain.vents import erupt_vents


def install(scene: Scene, *, picture: bool) -> None:
    """Make a sandbox of a run that has not begun."""
    for state in (SandboxRules, BossLog, Views, Panel):
        scene.world.add_resource(state())
    scene.world.resource(Pacing).calm = scene.world.resource(SandboxRules).spawn_rate
    for kind, planner in PLANNERS.items():
        scene.on_command(kind, partial(execute, planner))
    for name, function in CONSOLE_COMMANDS.items():
        scene.on_console(name, function)

    add = partial(scene.add_system, mod="sandbox")
    # These two stand in for the game's systems, but not for what a mod has made of them.
    changed = {each.name for each in scene.schedule if each.replaced_by or each.disabled_by}
    if "start_fights" not in changed:
        leave_out(scene, start_fights)
        add(enemies.start_sector_fight, stage="spawn", before=stream_chunks)
    if "spring_traps" not in changed:
        leave_out(scene, spring_traps)
        add(traps.spring_and_keep_traps, stage="spawn", before=erupt_vents)
    run_only_if(scene, "run_sector", course.clock_runs)
    add(course.meter_spawner, stage="spawn", before=ride_spokes)
    add(traps.note_ambushers, stage="spawn", after=summon_enemies, before=recall_stragglers)
    add(ship.ignore_pointer, stage="pilot", before=fly_ship)
    add(log_attacks, stage="weapons", before="motion")
    add(course.skip_level_ups, stage="rewards", before=open_reward)
    add(log_turns, stage="finish")
    if not picture:
        return

    # The banner and the hint would tell of a timer and a mouse that a sandbox does not have.
    leave_out(scene, raise_banner, draw_hint)
    run_only_if(scene, "draw_darkness", tuning.lighting_is_on)
    add(work_panel, stage="pause", before="run_pause_menu")
    add(work_cursor, stage="menus")
    add(views.drop_boss_bar, stage="look")
    add(tuning.tune_look, stage="draw", before=draw_sky)
    add(tuning.restore_look, stage="sprites")
    for drawing in (*views.OVERLAYS, draw_zones, draw_wireframe, draw_cursor, draw_panel):
        add(drawing, stage="sprites")
