"""Checking a run's definition against the content that is loaded."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from components.effects import ArtifactDef, ModuleDef
from components.run_definition import Knobs, RunDefinition
from components.sectors import PlanetDef
from components.ship import ShipDef
from components.weapons import Arsenal, WeaponDef
from ecs import Scene
from ecs.mods import Content, did_you_mean

_NAMED: dict[str, tuple[str, type[Any]]] = {
    "ship": ("ship", ShipDef),
    "planet": ("planet", PlanetDef),
    "weapons": ("weapon", WeaponDef),
    "artifacts": ("artifact", ArtifactDef),
    "modules": ("module", ModuleDef),
}


class DefinitionError(ValueError):
    """A run's definition is wrong. The message starts with the field."""


def checked(content: Content, definition: RunDefinition | Mapping[str, object]) -> RunDefinition:
    """The definition with every name in full: `"kestrel"` may stand for `"ship.kestrel"`."""
    run, shelf = _typed(definition), Scene()
    content.supply(shelf)
    full: dict[str, object] = {}
    for field, (kind, schema) in _NAMED.items():
        written = getattr(run, field)
        if written is None:
            continue
        known = [item.name for item in shelf.world.catalog(schema)]
        if isinstance(written, str):
            full[field] = _resolve_name(field, kind, written, known)
        else:
            full[field] = tuple(_resolve_name(field, kind, name, known) for name in written)
    try:
        full["options"] = content.checked_options(run.options)
    except ValueError as error:
        raise DefinitionError(f"options: {error}") from None
    run = msgspec.structs.replace(run, **full)
    slots, carried = shelf.world.resource(Arsenal).slots, len(set(run.weapons or ()))
    if carried > slots:
        raise DefinitionError(f"weapons: a ship has {slots} slots, not {carried}")
    return run


def checked_as_stored(content: Content, definition: RunDefinition) -> RunDefinition:
    """As `checked`, but its options stand, even if their mod has since changed or gone."""
    rest = checked(content, msgspec.structs.replace(definition, options={}))
    return msgspec.structs.replace(rest, options=definition.options)


def _typed(definition: RunDefinition | Mapping[str, object]) -> RunDefinition:
    """Constructing a Struct checks nothing, so one is taken apart and checked like a mapping."""
    fields = _as_mapping(definition)
    if not isinstance(fields, Mapping):
        raise DefinitionError(f"definition: expected a RunDefinition or a dict, not {fields!r}")
    knobs = _as_mapping(fields.get("knobs", {}))
    for mistake in (*_unknown(fields, RunDefinition, ""), *_unknown(knobs, Knobs, "knobs.")):
        raise DefinitionError(mistake)
    try:
        return msgspec.convert({**fields, "knobs": knobs}, RunDefinition)
    except msgspec.ValidationError as error:
        cause, _, field = str(error).partition(" - at `$.")
        raise DefinitionError(f"{field.rstrip('`')}: {cause}") from None


def _as_mapping(value: object) -> object:
    return msgspec.structs.asdict(value) if isinstance(value, msgspec.Struct) else value


def _unknown(fields: object, schema: type[msgspec.Struct], prefix: str) -> Iterator[str]:
    known = schema.__struct_fields__
    for key in fields if isinstance(fields, Mapping) else ():
        if key not in known:
            yield f"{prefix}{key}: no such field{did_you_mean(str(key), known)}"


def _resolve_name(field: str, kind: str, name: str, known: list[str]) -> str:
    for candidate in (name, f"{kind}.{name}"):
        if candidate in known:
            return candidate
    choices = ", ".join(each.removeprefix(f"{kind}.") for each in known)
    raise DefinitionError(f"{field}: no {kind} is named {name!r}; there are {choices}")
