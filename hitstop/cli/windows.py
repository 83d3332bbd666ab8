"""What the commands that open a window share."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, TypeAlias

import typer

from ecs import App
from hitstop.cli.shared import fail

if TYPE_CHECKING:
    from ecs.window import RendererName, Window

_KEY, _DEV_KEY = "hitstop.renderer", "hitstop.dev"


class RendererChoice(StrEnum):
    AUTO = "auto"
    GPU = "gpu"
    SOFTWARE = "software"


Renderer: TypeAlias = Annotated[
    RendererChoice | None,
    typer.Option(help="By default the GPU if it has OpenGL 3.3, and otherwise software."),
]
Dev: TypeAlias = Annotated[bool, typer.Option("--dev", help="Let backquote open the console.")]


def is_dev(context: typer.Context, given: bool) -> bool:
    """`--dev` may come before the command's name or after it."""
    dev: bool = context.meta.setdefault(_DEV_KEY, given)
    return dev or given


def remember_renderer(context: typer.Context, choice: RendererChoice | None) -> None:
    if choice is not None:
        context.meta[_KEY] = choice.value


def chosen_renderer(context: typer.Context, choice: RendererChoice | None) -> "RendererName":
    """`--renderer` may come before the command's name or after it. The later one counts."""
    remember_renderer(context, choice)
    name: RendererName = context.meta.get(_KEY, "auto")
    return name


def finds_display(renderer: "RendererName") -> bool:
    """With no display a command runs headless, unless it was told to use the GPU."""
    from ecs.window import has_display

    if not (found := has_display()) and renderer == "gpu":
        fail("--renderer gpu needs a display, and none was found.")
    return found


@contextmanager
def game_window(app: App, title: str, renderer: "RendererName") -> Iterator["Window"]:
    """As `open_window`, but the lack of OpenGL ends the command with a message.

    Ctrl-C and the like close it, so that a run is saved and a replay is written.
    """
    from ecs.window import NoGpuError, open_window
    from hitstop.signals import signals_close_window

    try:
        with open_window(app, title=title, renderer=renderer) as window, signals_close_window():
            yield window
    except NoGpuError as error:
        fail(f"--renderer gpu: {error}. Try --renderer software.")
