"""The command that opens the sandbox."""

import typer

from ecs.replay import ReplayError
from hitstop.cli.replay import Record, check_record
from hitstop.cli.shared import (
    Mods,
    PlanetName,
    Seed,
    ShipName,
    Watch,
    chosen_run,
    fail,
    playable_content,
)
from hitstop.cli.windows import Renderer, chosen_renderer, finds_display, game_window


def sandbox(
    context: typer.Context,
    seed: Seed = 0,
    ship: ShipName = None,
    planet: PlanetName = None,
    record: Record = None,
    watch: Watch = False,
    renderer: Renderer = None,
    mod: Mods = None,
) -> None:
    """Try enemies, gear and terrain out by hand. Your profile and saved run are left alone."""
    from hitstop.sandbox_window import SandboxWindow  # no other command loads the sandbox

    check_record(record, watch)
    drawn_by, content = chosen_renderer(context, renderer), playable_content(context, mod)
    definition = chosen_run(content, seed, ship, planet)
    if not finds_display(drawn_by):
        fail("the sandbox needs a display. With none, use Mission(sandbox=True) from Python.")
    opened = SandboxWindow(content, definition, watch=watch, record=record)
    with (
        game_window(opened.app, "Stillfire sandbox", drawn_by) as window,
        opened.replays.on_crash(),
    ):
        window.run(opened.after_frame)
    try:
        opened.replays.save()
    except ReplayError as error:
        fail(str(error))
