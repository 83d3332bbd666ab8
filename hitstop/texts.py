"""Gathers all that Stillfire has to translate."""

from pathlib import Path

import components
import hitstop
import systems
from ecs.i18n import Template
from ecs.mods import Content


def game_template(content: Content) -> Template:
    template = Template()
    template.add_engine()
    for package in components, systems:
        template.add_python(*package.__path__)
    for file in sorted(Path(hitstop.__file__).parent.glob("*.py")):
        template.add_source(f"hitstop/{file.name}", file.read_bytes())
    content.add_texts(template, content.mods[0].id)
    return template
