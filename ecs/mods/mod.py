"""`Mod`, the API that a mod's `setup` function calls."""

import dataclasses
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Unpack

from msgspec import Struct

from ecs.app import Scene
from ecs.app.system import Options, entry_for
from ecs.draw import Image
from ecs.input.controls import check_control
from ecs.mods.action import Action
from ecs.mods.data.field_shapes import slots_of
from ecs.mods.disk.files import nfc
from ecs.mods.options import Offer
from ecs.schedule.entry import Entry, Processor, name_of
from ecs.snapshots.migrations import Renames
from ecs.sound import Sound
from ecs.ui.setting import Setting
from ecs.ui.words import title_of
from ecs.world import Component
from ecs.world.prefab import Prefab

HEADER_KEYS = ("extend", "abstract")


@dataclass(frozen=True, slots=True)
class Kind:
    """A top-level TOML key, such as `enemy`, and the class that its tables become."""

    name: str
    mod: str
    role: Literal["prefabs", "definitions", "settings"]
    cls: type
    requires: tuple[type, ...] = ()


@dataclass(slots=True)
class Registrations:
    """What one `setup` registered. None of it takes effect unless the whole mod loads."""

    components: dict[str, type] = field(default_factory=dict)
    actions: dict[str, type] = field(default_factory=dict)
    kinds: dict[str, Kind] = field(default_factory=dict)
    images: list[Image] = field(default_factory=list)
    sounds: list[Sound] = field(default_factory=list)
    systems: list[Entry] = field(default_factory=list)
    replacements: dict[str, Entry | None] = field(default_factory=dict)  # None disables
    migrations: list[Renames] = field(default_factory=list)
    defined: list[object] = field(default_factory=list)  # its modules' classes and functions
    offer: Offer = field(default_factory=Offer)
    on_scene: list[Callable[[Scene], object]] = field(default_factory=list)


class Mod:
    """The argument of `setup(mod)`, through which a mod's Python adds to the game.

    Example:
        ```python
        # mod.py, beside the mod's mod.toml
        from ecs import Component
        from ecs.mods import Mod

        class Health(Component):
            points: float = 10.0

        def setup(mod: Mod) -> None:
            mod.component(Health)  # TOML can now say `health = { points = 30 }`
            mod.prefabs("enemy", requires=[Health])  # in tables such as [enemy.slime]
        ```
    """

    def __init__(self, mod_id: str) -> None:
        self.id = mod_id
        """The `id` in its manifest."""
        self.core = Registrations()

    def component(self, *classes: type) -> None:
        """Let prefabs list these `Component`s or dataclasses: `XpOrb` as `xp_orb`."""
        for kind in classes:
            if not (_is_subclass(kind, Component, Struct) or _is_dataclass(kind)):
                raise TypeError(f"expected a Component subclass or a dataclass, not {kind!r}")
            if snake_case(kind) in HEADER_KEYS:
                raise ValueError(f"a component cannot be named {kind.__name__}")
            _add_named(self.core.components, kind)

    def action(self, *classes: type[Action]) -> None:
        """Let fields of type `Action` be written `{ action = "snake_case_name", ... }`."""
        for kind in classes:
            if not _is_subclass(kind, Action):
                raise TypeError(f"expected a subclass of Action, not {kind!r}")
            _refuse_fields(kind, "action")
            _add_named(self.core.actions, kind)

    def prefabs(self, kind: str, *, requires: Iterable[type] = ()) -> None:
        """Make each table `[kind.name]` a `Prefab`, which must have the components `requires`."""
        requires = tuple(requires)
        if not all(isinstance(each, type) for each in requires):
            raise TypeError(f"requires must list component classes, not {requires!r}")
        self._add_kind(Kind(kind, self.id, "prefabs", Prefab, requires))

    def definitions(self, kind: str, struct: type[Struct]) -> None:
        """Make each table `[kind.name]` a `struct`, with `"kind.name"` in its `name` field."""
        _require_struct(struct)
        if "name" not in slots_of(struct):
            raise TypeError(f"{struct.__name__} needs a field `name: str`")
        _refuse_fields(struct, *HEADER_KEYS)
        self._add_kind(Kind(kind, self.id, "definitions", struct))

    def settings(self, kind: str, struct: type[Struct]) -> None:
        """Make the table `[kind]` a `struct`, which every scene gets as a resource."""
        _require_struct(struct)
        self._add_kind(Kind(kind, self.id, "settings", struct))

    def image(self, *images: Image) -> None:
        """Add art that is made by code."""
        for image in images:
            if not isinstance(image, Image):
                raise TypeError(f"expected an Image, not {type(image).__name__}")
            self.core.images.append(image)

    def sound(self, *sounds: Sound) -> None:
        """Add sounds that are made by code."""
        for sound in sounds:
            if not isinstance(sound, Sound):
                raise TypeError(f"expected a Sound, not {type(sound).__name__}")
            self.core.sounds.append(sound)

    def system(self, *systems: Processor, **options: Unpack[Options]) -> None:
        """Add systems to every scene, with the options of `Scene.add_system`."""
        options["mod"] = self.id
        for system in systems:
            self.core.systems.append(entry_for(system, name_of(system), options))

    def replace_system(self, old: str, system: Processor, **options: Unpack[Options]) -> None:
        """Run `system` in place of an earlier mod's named `old`, with its name, stage and order."""
        self._replace(old, entry_for(system, name_of(system), options))

    def disable_system(self, *names: str) -> None:
        """Turn off systems of earlier mods. Others can still be ordered against them."""
        for name in names:
            self._replace(name, None)

    def option(
        self,
        name: str,
        default: bool | float | str,
        *,
        label: str = "",
        hint: str = "",
        options: Sequence[Any] | Mapping[Any, str] | None = None,
        low: float = 0,
        high: float = 1,
        step: float | None = None,
        cosmetic: bool = False,
    ) -> None:
        """Give the player a setting, as `Settings.add` does. Its full name is `"ID.name"`.

        Read it from `ModOptions`, which saves and replays keep. If it cannot affect play, say that
        it is `cosmetic`, and read it from `Settings.of(app)`, where a change shows at once.
        """
        offer = self.core.offer
        full = self._full_name(name, offer.settings)
        offer.settings[full] = Setting(
            full, default, label or title_of(name), hint, options, low, high, step, (), None, None
        )
        if cosmetic:
            offer.cosmetic.add(full)

    def bind(self, action: str, *controls: str, title: str = "") -> None:
        """Add an action that the player can rebind. Systems know it as `"ID.action"`."""
        for control in controls:
            check_control(control)
        actions = self.core.offer.actions
        actions[self._full_name(action, actions)] = title or title_of(action), controls

    def on_scene(self, function: Callable[[Scene], object]) -> None:
        """Call `function(scene)` at each install, once everything else is in."""
        if not callable(function):
            raise TypeError(f"expected a function of a scene, not {function!r}")
        self.core.on_scene.append(function)

    def migration(self, renames: Renames) -> None:
        """Say what has been renamed since earlier saves. Each call is one version, oldest first."""
        renames = dict(renames)
        for old, new in renames.items():
            if not (isinstance(old, str) and isinstance(new, str | None)):
                raise TypeError(
                    f"a migration maps a name to a name or None, unlike {old!r}: {new!r}"
                )
        self.core.migrations.append(renames)

    def _full_name(self, name: str, taken: Mapping[str, object]) -> str:
        if not isinstance(name, str) or not re.fullmatch(r"[^\s.]+", name):
            raise ValueError(f"a name is one word with no dot, unlike {name!r}")
        if (full := f"{self.id}.{name}") in taken:
            raise ValueError(f"this mod already has {name!r}")
        return full

    def _replace(self, name: str, entry: Entry | None) -> None:
        if not isinstance(name, str):
            raise TypeError(f"expected the name of a system, in quotes, not {name!r}")
        if name in self.core.replacements:
            raise ValueError(f"this mod has already replaced or disabled {name!r}")
        self.core.replacements[name] = entry

    def _add_kind(self, kind: Kind) -> None:
        if not isinstance(kind.name, str) or not re.fullmatch(r"[^\s.]+", kind.name):
            raise ValueError(f"a kind is one word with no dot, unlike {kind.name!r}")
        if (name := nfc(kind.name)) in ("patch", *self.core.kinds):
            raise ValueError(f"the kind {name!r} is taken")
        self.core.kinds[name] = dataclasses.replace(kind, name=name)


def snake_case(kind: type) -> str:
    words = re.sub(r"(?<=[^\W_A-Z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", kind.__name__)
    return nfc(words.lower())


def _is_subclass(kind: object, *bases: type) -> bool:
    return isinstance(kind, type) and issubclass(kind, bases)


def _is_dataclass(kind: object) -> bool:
    return isinstance(kind, type) and dataclasses.is_dataclass(kind)


def _require_struct(kind: type) -> None:
    if not _is_subclass(kind, Struct):
        raise TypeError(f"expected a msgspec Struct, not {kind!r}")
    slots_of(kind)


def _refuse_fields(kind: type, *names: str) -> None:
    if taken := slots_of(kind).keys() & names:
        raise TypeError(f"{kind.__name__} cannot have a field named {min(taken)!r}")


def _add_named(known: dict[str, type], kind: type) -> None:
    slots_of(kind)  # a bad annotation should fail here, on a line of the mod's own
    if known.setdefault(snake_case(kind), kind) is not kind:
        raise ValueError(f"this mod already has another class named {kind.__name__}")
