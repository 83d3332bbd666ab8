"""The sandbox's console commands. A function's docstring is its help."""

from collections.abc import Callable, Iterable

from components.enemies import EnemyRarity
from components.sandbox import (
    BossLog,
    Clear,
    Grant,
    Heal,
    Move,
    Place,
    Regenerate,
    Remove,
    Reset,
    Respawn,
    Set,
    Spawn,
    UndoTrigger,
)
from ecs import Tick, math
from systems.sandbox.enemies import prefabs_of
from systems.sandbox.planners import PLANNERS
from systems.sandbox.plans import (
    BadArgumentError,
    WrongStateError,
    resolve_name,
    sentence,
    short_name,
)
from systems.sandbox.settings import all_settings, format_value, read_setting
from systems.sandbox.status import all_names, boss_state, sector_state
from systems.sandbox.terrain import piece_at, pieces

# Of a list that may be longer than the console is high.
MOST_LINES = 12
_SWITCH = {"on": True, "true": True, "off": False, "false": False}


def _spawn(tick: Tick, name: str, count: int = 1, *traits: str) -> str:
    """Spawn enemies or a boss at the cursor.

    The traits are an affix, a rarity or both, as in: spawn orb 10 burning rare
    """
    rarities = [each.name for each in tick.world.catalog(EnemyRarity)]
    known, chosen = [*prefabs_of(tick.world, "affix"), *rarities], dict[str, str]()
    for trait in (resolve_name(each, known, "affix or rarity") for each in traits):
        kind = "rarity" if trait in rarities else "affix"
        if chosen.setdefault(kind, trait) != trait:
            raise BadArgumentError(f"an enemy has only one {kind}")
    return _give(tick, Spawn(name, *_at(tick), count, chosen.get("affix"), chosen.get("rarity")))


def _place(tick: Tick, name: str, x: float | None = None, y: float | None = None) -> str:
    """Place terrain, a trap, an event or a pickup, by default at the cursor."""
    return _give(tick, Place(name, *_at(tick, x, y)))


def _move(tick: Tick, entity: int, x: float | None = None, y: float | None = None) -> str:
    """Move terrain, an enemy or the ship, by default to the cursor."""
    return _give(tick, Move(entity, *_at(tick, x, y)))


def _remove(tick: Tick, entity: int | None = None) -> str:
    """Remove terrain or an enemy, by default the terrain under the cursor."""
    if entity is None:
        if (piece := piece_at(tick.world, *_at(tick))) is None:
            raise BadArgumentError("there is no terrain under the cursor")
        entity = piece.entity
    return _give(tick, Remove(entity))


def _grant(tick: Tick, name: str, level: int = 1) -> str:
    """Give a weapon, an artifact or a module. Level 0 takes it away."""
    return _give(tick, Grant(name, level))


def _set(tick: Tick, name: str, value: str) -> str:
    """Change a setting, as in: set god on, set damage 3. `get` lists them."""
    try:
        wanted = _SWITCH[value.lower()] if value.lower() in _SWITCH else float(value)
    except ValueError:
        raise BadArgumentError(f"a value is on, off or a number, not {value!r}") from None
    return _give(tick, Set(name, wanted))


def _get(tick: Tick, name: str | None = None) -> str:
    """Show a setting, or all of them."""
    world = tick.world
    names = (
        all_settings(world)
        if name is None
        else [resolve_name(name, all_settings(world), "setting")]
    )
    return _by_kind(f"{each} {format_value(read_setting(world, each))}" for each in names)


def _heal(tick: Tick) -> str:
    """Fill the hull and the shield."""
    return _give(tick, Heal())


def _respawn(tick: Tick) -> str:
    """Bring the ship back to the start, whole."""
    return _give(tick, Respawn())


def _clear(tick: Tick) -> str:
    """Take away every enemy and its shots."""
    return _give(tick, Clear())


def _regenerate(tick: Tick, seed: int | None = None) -> str:
    """Lay the terrain out afresh."""
    return _give(tick, Regenerate(seed))


def _undo_trigger(tick: Tick) -> str:
    """Put back the trap that sprang last, and take away its enemies."""
    return _give(tick, UndoTrigger())


def _reset(tick: Tick) -> str:
    """Start the sandbox over."""
    return _give(tick, Reset())


def _names(tick: Tick) -> str:
    """List all that can be spawned, placed or granted."""
    return _by_kind(name for name in all_names(tick.world) if name not in all_settings(tick.world))


def _terrain(tick: Tick) -> str:
    """List the terrain that is nearest the cursor."""
    near = sorted(pieces(tick.world), key=lambda each: math.dist((each.x, each.y), _at(tick)))
    lines = (f"{each.kind} {each.entity}\tat {each.x:.0f} {each.y:.0f}" for each in near)
    return "\n".join(list(lines)[:MOST_LINES]) or "There is no terrain."


def _sector(tick: Tick) -> str:
    """Show how the sector stands."""
    now = sector_state(tick.world)
    knobs = ", ".join(f"{name} {value:.3g}" for name, value in now.difficulty.items())
    return (
        f"Sector {now.number}, {now.title}: {now.elapsed:.0f} of {now.duration:.0f} s, "
        f"{now.enemies:,} enemies, {now.kills:,} kills, level {now.level}, "
        f"terrain seed {now.terrain_seed}\nIn force: {knobs}"
    )


def _boss(tick: Tick) -> str:
    """Show how the boss stands."""
    if (now := boss_state(tick.world)) is None:
        return "There is no boss."
    return (
        f"{now.title}, entity {now.entity} at {now.x:.0f} {now.y:.0f}: "
        f"hull {now.hull:,.0f} of {now.maximum:,.0f}, phase {now.phase} of {now.phases}, "
        f"{now.age:.0f} s in, takes {now.vulnerability:.3g}x harm"
    )


def _boss_log(tick: Tick) -> str:
    """Show the latest that bosses have done."""
    latest = tick.world.resource(BossLog).events[-MOST_LINES:]
    lines = (f"{each.seconds:.2f} s\t{each.boss}: {each.event} {each.detail}" for each in latest)
    return "\n".join(map(str.rstrip, lines)) or "No boss has come."


CONSOLE_COMMANDS: dict[str, Callable[..., str]] = {
    "spawn": _spawn,
    "place": _place,
    "move": _move,
    "remove": _remove,
    "grant": _grant,
    "set": _set,
    "get": _get,
    "heal": _heal,
    "respawn": _respawn,
    "clear": _clear,
    "regenerate": _regenerate,
    "undo_trigger": _undo_trigger,
    "reset": _reset,
    "names": _names,
    "terrain": _terrain,
    "sector": _sector,
    "boss": _boss,
    "boss_log": _boss_log,
}


def _give(tick: Tick, command: object) -> str:
    try:
        plan = PLANNERS[type(command)](tick.world, command)
    except WrongStateError as error:
        raise ValueError(error) from None
    tick.scene.command(command)
    return sentence(plan.text)


def _at(tick: Tick, x: float | None = None, y: float | None = None) -> tuple[float, float]:
    if x is None:
        return tick.camera.to_world(*tick.input.pointer, tick.canvas.size)
    if y is None:
        raise BadArgumentError("y is missing")
    return x, y


def _by_kind(entries: Iterable[str]) -> str:
    """A line for each kind of name that the entries start with."""
    groups: dict[str, list[str]] = {}
    for entry in entries:
        kind, dot, _ = entry.split()[0].partition(".")
        groups.setdefault(f"{kind}\t" if dot else "", []).append(
            short_name(entry) if dot else entry
        )
    return "\n".join(kind + ", ".join(group) for kind, group in groups.items())
