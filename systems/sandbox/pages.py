"""What is on each tab of the sandbox's panel. Every control gives a command."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from components.effects import ArtifactDef, ModuleDef
from components.enemies import EnemyRarity
from components.happenings import HappeningDef
from components.look import Palette
from components.sandbox import BossLog, Clear, Grant, Heal, Regenerate, Reset, Respawn, Set
from components.sandbox_look import Panel
from components.weapons import WeaponDef
from ecs import Image, Prefab, Tick
from systems.hud.pen import format_time, picture_of
from systems.sandbox.enemies import prefabs_of
from systems.sandbox.gear import Gear, carried, top_level
from systems.sandbox.plans import short_name
from systems.sandbox.settings import all_settings, read_setting
from systems.sandbox.status import boss_state, sector_state
from systems.sandbox.terrain import placeable
from systems.sandbox.widgets import Button, Row, Slider, Text, grid, line, tiles
from systems.weapons.offers import icon_of

_TIMES = (0, 0.1, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 3, 5, 10, 25, 100)
_POINTS = (0, 1, 2, 5, 10, 25, 50, 100, 150, 250, 500, 1000, 10_000)
_COUNTS = (1, 2, 3, 5, 10, 25, 50, 100, 250, 1000)
_SHARES = tuple(twentieth / 20 for twentieth in range(21))
_TIPS = {
    "god": "The hull never drops.",
    "frozen": "Enemies get no time. Their shots fly on.",
    "stopped": "Nothing gets any time, and the panel still works.",
    "clock": "The sector ages, sends its waves, and ends.",
    "level_ups": "Each level offers its cards.",
    "spawn_rate": "Multiplies the game's own spawner.",
    "sector": "Clears the field, and goes to that sector.",
    "boss_hull": "Lower it to bring on a phase.",
    "knob.terrain": "How thick the terrain is, once it is regenerated.",
    "view.fog": "The haze that drifts by.",
    "view.lighting": "Darkness, and the lights in it.",
    "view.colliders": "Bodies in green, rocks and hull in yellow, traps in red.",
    "view.ranges": "The reach of each weapon, each enemy and the magnet.",
    "view.motion": "Where each thing is about to be.",
    "view.hulls": "The hull that each thing has left.",
    "view.chunks": "The squares in which terrain loads.",
}


def title_of(name: str) -> str:
    return short_name(name).replace("_", " ").capitalize()


def picture(kind: Prefab | HappeningDef) -> Image | None:
    return kind.icon if isinstance(kind, HappeningDef) else picture_of(kind)


def footer(tick: Tick) -> list[Row]:
    """Under every tab."""
    orders = {
        "Heal": (Heal(), "Fill the hull and the shield."),
        "Respawn": (Respawn(), "Bring the ship back to the start, whole."),
        "Clear": (Clear(), "Take away every enemy and its shots."),
        "Reset": (Reset(), "Start the sandbox over."),
    }
    buttons = [Button(label, _gives(tick, order), tip) for label, (order, tip) in orders.items()]
    return [*_switches(tick, "god", "frozen", "stopped"), *grid(buttons, len(buttons))]


def _enemies(tick: Tick) -> list[Row]:
    world, panel = tick.world, tick.world.resource(Panel)
    rarities = [each.name for each in world.catalog(EnemyRarity)]
    prefabs = prefabs_of(world, "enemy", "boss").values()

    def set_count(count: float) -> None:
        panel.count = int(count)

    return [
        *tiles("Enemies and bosses", _brushes(panel, "Click the field to spawn.", prefabs)),
        line(Slider("How many", panel.count, _COUNTS, set_count, "Enemies for each click.")),
        *_choice(panel, "affix", "Affix", list(prefabs_of(world, "affix"))),
        *_choice(panel, "rarity", "Rarity", rarities),
    ]


def _gear(tick: Tick) -> list[Row]:
    return [
        *tiles("Weapons", _gear_buttons(tick, tick.world.catalog(WeaponDef))),
        *tiles("Artifacts", _gear_buttons(tick, tick.world.catalog(ArtifactDef))),
    ]


def _ship(tick: Tick) -> list[Row]:
    return [
        line(Text("Stats, before cards and gear")),
        *(_slider(tick, name) for name in all_settings(tick.world) if name.startswith("stat.")),
        line(Text("Modules")),
        *grid(_gear_buttons(tick, tick.world.catalog(ModuleDef)), 2),
    ]


def _world(tick: Tick) -> list[Row]:
    known = all_settings(tick.world)
    afresh = "Lay the terrain out afresh. What you placed goes too."
    switches = [_switch(tick, name) for name in ("clock", "level_ups")]
    return [
        line(Text("The run")),
        _slider(tick, "sector", range(1, int(known["sector"].most) + 1), "{:g}"),
        _slider(tick, "spawn_rate"),
        *grid([*switches, Button("Regenerate", _gives(tick, Regenerate()), afresh)]),
        line(Text("Knobs")),
        *(_slider(tick, name) for name in known if name.startswith("knob.")),
    ]


def _build(tick: Tick) -> list[Row]:
    kinds = placeable(tick.world).values()
    brushes = partial(_brushes, tick.world.resource(Panel), "Click the field to place.")
    features = [each for each in kinds if each.name.startswith("feature.")]
    return [
        *tiles("Terrain and traps", brushes(features)),
        *tiles("Events and pickups", brushes(each for each in kinds if each not in features)),
    ]


def _view(tick: Tick) -> list[Row]:
    return [
        line(Text("The look")),
        *_switches(tick, "view.fog", "view.lighting"),
        line(Text("Overlays")),
        *_switches(
            tick, "view.colliders", "view.ranges", "view.motion", "view.hulls", "view.chunks"
        ),
    ]


def _state(tick: Tick) -> list[Row]:
    world = tick.world
    sector, boss, palette = sector_state(world), boss_state(world), world.resource(Palette)
    rows = [
        line(Text(f"Sector {sector.number}: {sector.title}")),
        line(Text("Clock", f"{format_time(sector.elapsed)} of {format_time(sector.duration)}")),
        line(Text("Enemies", f"{sector.enemies:,} alive, {sector.kills:,} killed")),
        line(Text("Terrain seed", str(sector.terrain_seed))),
        line(Text(boss.title if boss else "No boss")),
    ]
    if boss:
        rows += [
            line(Text(f"Phase {boss.phase} of {boss.phases}", boss.phase_title)),
            line(Text("Fought for", format_time(boss.age))),
            _slider(tick, "boss_hull", _SHARES, "{:.0%}"),
        ]
    rows.append(line(Text("Boss log, latest first")))
    for each in reversed(world.resource(BossLog).events):
        if each.event == "attack":
            entry = Text(f"{each.seconds:.1f} s", title_of(each.detail))
        else:
            said = f"{each.boss}: {each.event} {each.detail}".strip()
            entry = Text(f"{each.seconds:.1f} s", said, palette.streak)
        rows.append(line(entry))
    return rows


PAGES: dict[str, Callable[[Tick], list[Row]]] = {
    "Foes": _enemies,
    "Gear": _gear,
    "Ship": _ship,
    "World": _world,
    "Build": _build,
    "View": _view,
    "State": _state,
}


def _gives(tick: Tick, command: object) -> Callable[[], None]:
    return partial(tick.scene.command, command)


def _pick(panel: Panel, field: str, name: str) -> None:
    """Picking it again lets it go."""
    setattr(panel, field, None if getattr(panel, field) == name else name)


def _brushes(panel: Panel, tip: str, kinds: Iterable[Prefab | HappeningDef]) -> list[Button]:
    return [
        Button(
            title := kind.title if isinstance(kind, HappeningDef) else title_of(kind.name),
            partial(_pick, panel, "brush", kind.name),
            f"{title} ({kind.name}). {tip}",
            lit=panel.brush == kind.name,
            icon=picture(kind),
        )
        for kind in kinds
    ]


def _choice(panel: Panel, field: str, heading: str, names: list[str]) -> list[Row]:
    buttons = [
        Button(
            title_of(name),
            partial(_pick, panel, field, name),
            f"Enemies are spawned with {name}. Click again for none.",
            lit=getattr(panel, field) == name,
        )
        for name in names
    ]
    return [line(Text(heading)), *grid(buttons)]


def _gear_buttons(tick: Tick, every: Iterable[Gear]) -> list[Button]:
    """A click past the top level takes it away, so that a module is a switch."""
    held, buttons = carried(tick.world), []
    for gear in every:
        (_, level), top = held.get(gear.name, (0, 0)), top_level(gear)
        how = "Click for a level more, right-click for one less." if top > 1 else gear.text
        buttons.append(
            Button(
                gear.title,
                _gives(tick, Grant(gear.name, level + 1 if level < top else 0)),
                f"{gear.title} ({gear.name}). {how}",
                lit=level > 0,
                undo=_gives(tick, Grant(gear.name, min(level - 1, top))) if level else None,
                icon=icon_of(gear) if isinstance(gear, WeaponDef) else getattr(gear, "icon", None),
                badge=str(level) if level and top > 1 else "",
            )
        )
    return buttons


def _switch(tick: Tick, name: str) -> Button:
    is_on = bool(read_setting(tick.world, name))
    return Button(title_of(name), _gives(tick, Set(name, not is_on)), _TIPS[name], lit=is_on)


def _switches(tick: Tick, *names: str) -> list[Row]:
    return grid([_switch(tick, name) for name in names])


def _slider(tick: Tick, name: str, stops: Sequence[float] = (), spelling: str = "") -> Row:
    def turn(value: float) -> None:
        tick.scene.command(Set(name, float(value)))

    setting = all_settings(tick.world)[name]
    usual, unit = (_POINTS, "{:,g}") if setting.most > _TIMES[-1] else (_TIMES, "{:g}x")
    stops = stops or [stop for stop in usual if setting.least <= stop <= setting.most]
    label = "XP" if short_name(name) == "xp" else title_of(name)
    tip = _TIPS.get(name, f"In the console: set {name} VALUE")
    return line(Slider(label, read_setting(tick.world, name), stops, turn, tip, spelling or unit))
