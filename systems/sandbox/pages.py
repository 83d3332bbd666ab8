"""What is on each tab of the sandbox's panel. Every control gives a command."""

from collections.abc import Callable, Iterable
from functools import partial

from components.effects import ArtifactDef, ModuleDef
from components.enemies import EnemyRarity
from components.happenings import HappeningDef
from components.look import Palette
from components.sandbox import BossLog, Clear, Grant, Heal, Regenerate, Reset, Respawn, UndoTrigger
from components.sandbox_look import Panel
from components.weapons import WeaponDef
from ecs import Image, Prefab, Tick
from ecs.ui import Button, Widget
from systems.hud.readouts import format_time, picture_of
from systems.sandbox.controls import (
    WideSlider,
    face,
    fact,
    gives,
    grid,
    heading,
    slider,
    switch,
    switches,
    tiles,
    title_of,
)
from systems.sandbox.enemies import prefabs_of
from systems.sandbox.gear import Gear, carried, top_level
from systems.sandbox.settings import all_settings
from systems.sandbox.status import boss_state, sector_state
from systems.sandbox.terrain import placeable
from systems.weapons.offers import icon_of

_COUNTS = (1, 2, 3, 5, 10, 25, 50, 100, 250, 1000)
_SHARES = tuple(twentieth / 20 for twentieth in range(21))


def picture(kind: Prefab | HappeningDef) -> Image | None:
    return kind.icon if isinstance(kind, HappeningDef) else picture_of(kind)


def footer(tick: Tick) -> list[Widget]:
    """Under every tab."""
    orders = {
        "Heal": (Heal(), "Fill the hull and the shield."),
        "Respawn": (Respawn(), "Bring the ship back to the start, whole."),
        "Clear": (Clear(), "Take away every enemy and its shots."),
        "Reset": (Reset(), "Start the sandbox over."),
    }
    buttons = [
        Button(label, gives(tick, order), hint=tip) for label, (order, tip) in orders.items()
    ]
    return [*switches(tick, "god", "frozen", "stopped"), *grid(buttons, len(buttons))]


def _enemies(tick: Tick) -> list[Widget]:
    world, panel = tick.world, tick.world.resource(Panel)
    rarities = [each.name for each in world.catalog(EnemyRarity)]
    prefabs = prefabs_of(world, "enemy", "boss").values()

    def set_count(count: float) -> None:
        panel.count = int(count)

    return [
        *tiles("Enemies and bosses", _brushes(panel, "Click the field to spawn.", prefabs)),
        WideSlider(
            "How many", panel.count, set_count, stops=_COUNTS, hint="Enemies for each click."
        ),
        *_choice(panel, "affix", "Affix", list(prefabs_of(world, "affix"))),
        *_choice(panel, "rarity", "Rarity", rarities),
    ]


def _gear(tick: Tick) -> list[Widget]:
    return [
        *tiles("Weapons", _gear_buttons(tick, tick.world.catalog(WeaponDef))),
        *tiles("Artifacts", _gear_buttons(tick, tick.world.catalog(ArtifactDef))),
    ]


def _ship(tick: Tick) -> list[Widget]:
    return [
        heading("Stats, before cards and gear"),
        *(slider(tick, name) for name in all_settings(tick.world) if name.startswith("stat.")),
        heading("Modules"),
        *grid(_gear_buttons(tick, tick.world.catalog(ModuleDef)), 2),
    ]


def _world(tick: Tick) -> list[Widget]:
    known = all_settings(tick.world)
    afresh = "Lay the terrain out afresh. What you placed goes too."
    toggles = [switch(tick, name) for name in ("clock", "level_ups")]
    return [
        heading("The run"),
        slider(tick, "sector", range(1, int(known["sector"].most) + 1), "{:g}"),
        slider(tick, "spawn_rate"),
        *grid([*toggles, Button("Regenerate", gives(tick, Regenerate()), hint=afresh)]),
        heading("Knobs"),
        *(slider(tick, name) for name in known if name.startswith("knob.")),
    ]


def _build(tick: Tick) -> list[Widget]:
    kinds = placeable(tick.world).values()
    brushes = partial(_brushes, tick.world.resource(Panel), "Click the field to place.")
    features = [each for each in kinds if each.name.startswith("feature.")]
    hint = "Put back the trap that sprang last, and take away its enemies."
    return [
        Button("Undo trigger", gives(tick, UndoTrigger()), hint=hint),
        *tiles("Terrain and traps", brushes(features)),
        *tiles("Events and pickups", brushes(each for each in kinds if each not in features)),
    ]


def _view(tick: Tick) -> list[Widget]:
    overlays = "colliders", "ranges", "motion", "hulls", "chunks", "zones", "wireframe"
    passes = "bloom", "threshold", "vignette", "tint"
    return [
        heading("Overlays"),
        *switches(tick, *(f"view.{name}" for name in overlays)),
        heading("The look"),
        *switches(tick, "view.fog", "view.lighting"),
        *(slider(tick, f"view.{name}") for name in passes),
        slider(tick, "view.nebula"),
        slider(tick, "view.nebula_size"),
        slider(tick, "view.nebula_hue", range(-180, 181, 15), "{:g}°"),
    ]


def _state(tick: Tick) -> list[Widget]:
    world = tick.world
    sector, boss, palette = sector_state(world), boss_state(world), world.resource(Palette)
    rows = [
        heading(f"Sector {sector.number}: {sector.title}"),
        fact("Clock", f"{format_time(sector.elapsed)} of {format_time(sector.duration)}"),
        fact("Enemies", f"{sector.enemies:,} alive, {sector.kills:,} killed"),
        fact("Terrain seed", str(sector.terrain_seed)),
        heading(boss.title if boss else "No boss"),
    ]
    if boss:
        rows += [
            fact(f"Phase {boss.phase} of {boss.phases}", boss.phase_title),
            fact("Fought for", format_time(boss.age)),
            slider(tick, "boss_hull", _SHARES, "{:.0%}"),
        ]
    rows.append(heading("Boss log, latest first"))
    for each in reversed(world.resource(BossLog).events):
        if each.event == "attack":
            entry = fact(f"{each.seconds:.1f} s", title_of(each.detail))
        else:
            said = f"{each.boss}: {each.event} {each.detail}".strip()
            entry = fact(f"{each.seconds:.1f} s", said, palette.streak)
        rows.append(entry)
    return rows


PAGES: dict[str, Callable[[Tick], list[Widget]]] = {
    "Foes": _enemies,
    "Gear": _gear,
    "Ship": _ship,
    "World": _world,
    "Build": _build,
    "View": _view,
    "State": _state,
}


def _pick(panel: Panel, field: str, name: str) -> None:
    """Picking it again lets it go."""
    setattr(panel, field, None if getattr(panel, field) == name else name)


def _brushes(panel: Panel, tip: str, kinds: Iterable[Prefab | HappeningDef]) -> list[Button]:
    return [
        Button(
            title := kind.title if isinstance(kind, HappeningDef) else title_of(kind.name),
            partial(_pick, panel, "brush", kind.name),
            hint=f"{title} ({kind.name}). {tip}",
            selected=panel.brush == kind.name,
            paint=face(picture(kind)),
        )
        for kind in kinds
    ]


def _choice(panel: Panel, field: str, title: str, names: list[str]) -> list[Widget]:
    buttons = [
        Button(
            title_of(name),
            partial(_pick, panel, field, name),
            hint=f"Enemies are spawned with {name}. Click again for none.",
            selected=getattr(panel, field) == name,
        )
        for name in names
    ]
    return [heading(title), *grid(buttons)]


def _gear_buttons(tick: Tick, every: Iterable[Gear]) -> list[Button]:
    """A click past the top level takes it away, so that a module is a switch."""
    held, buttons = carried(tick.world), []
    for gear in every:
        (_, level), top = held.get(gear.name, (0, 0)), top_level(gear)
        how = "Click for a level more, right-click for one less." if top > 1 else gear.text
        icon = icon_of(gear) if isinstance(gear, WeaponDef) else getattr(gear, "icon", None)
        buttons.append(
            Button(
                gear.title,
                gives(tick, Grant(gear.name, level + 1 if level < top else 0)),
                hint=f"{gear.title} ({gear.name}). {how}",
                selected=level > 0,
                on_alternate=gives(tick, Grant(gear.name, min(level - 1, top))) if level else None,
                paint=face(icon, str(level) if level and top > 1 else "")
                if icon or top > 1
                else None,
            )
        )
    return buttons
