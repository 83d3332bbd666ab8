"""The command that writes a template for translators."""

from pathlib import Path
from typing import Annotated

import typer

from ecs.i18n import Template
from hitstop.cli.shared import Mods, fail, mod_paths
from hitstop.game import load_content
from hitstop.texts import game_template


def extract(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(dir_okay=False, help="The .pot file to write.")],
    source: Annotated[
        Path | None,
        typer.Argument(exists=True, help="A mod, or another game's Python. Stillfire if left out."),
    ] = None,
    mod: Mods = None,
) -> None:
    """Write the template of every text that there is to translate."""
    if file.suffix.lower() != ".pot":
        raise typer.BadParameter("must end in .pot", param_hint="FILE")
    try:
        template = _template(source, mod_paths(context, mod))
        template.save(file)
    except ValueError as error:
        fail(str(error))
    except OSError as error:
        fail(f"cannot write {file}: {error.strerror}")
    typer.echo(f"Wrote {len(template)} texts to {file}")


def _template(source: Path | None, mods: list[Path]) -> Template:
    if source is None:
        return game_template(load_content(mods))
    template = Template()
    if not _is_mod(source):
        template.add_engine()
        template.add_python(source)
        return template
    content = load_content([source, *mods])
    for info in content.mods:
        if info.path.samefile(source):
            content.add_texts(template, info.id)
            return template
    raise ValueError("\n".join([f"{source} does not load", *map(str, content.errors)]))


def _is_mod(path: Path) -> bool:
    if path.is_dir():
        return any(each.name.lower() == "mod.toml" for each in path.iterdir())
    return path.suffix.lower() == ".zip"
