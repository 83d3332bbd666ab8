"""Finds the texts that a mod has for players."""

from collections.abc import Iterator, Mapping

from ecs.i18n import Template
from ecs.mods.data.field_shapes import Scalar
from ecs.mods.data.registry import LoadedMod
from ecs.mods.disk.files import ENTRY, MANIFEST
from ecs.mods.merging import MergedMods


def add_texts(template: Template, merged: MergedMods, mod: LoadedMod) -> None:
    for file, source in mod.package.files.items():
        if file.endswith(".py"):
            template.add_source(f"{mod.id}/{file}", source)
    for file, note, text in _unmarked(merged, mod):
        template.add(text, file=f"{mod.id}/{file}", note=note)


def _unmarked(merged: MergedMods, mod: LoadedMod) -> Iterator[tuple[str, str, str]]:
    """The file, the owner's name and the text of each that needs no mark in Python."""
    info, offer = mod.package.info, mod.registered.offer
    yield MANIFEST, "", info.name.strip()
    yield MANIFEST, "", info.description
    for name, setting in offer.settings.items():
        names = setting.options.values() if isinstance(setting.options, Mapping) else None
        for text in setting.label, *setting.hints, *(names or setting.options or ()):
            if isinstance(text, str):
                yield ENTRY, name, text
    for name, (title, _) in offer.actions.items():
        yield ENTRY, name, title
    for definition in merged.definitions.values():
        for node in definition.node.walk() if definition.node else ():
            is_text = isinstance(node.shape, Scalar) and node.shape.is_translatable
            if is_text and node.origin and node.origin.mod == mod.id:
                yield node.origin.file, node.origin.name, node.value
