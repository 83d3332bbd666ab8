"""The commands that run the game with no window."""

import multiprocessing
import re
import sys
from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from components.run_definition import RunDefinition
from ecs import Scene
from ecs.mods import printable
from ecs.replay import ReplayError
from ecs.saves import SaveError
from hitstop import simulate as simulation
from hitstop import stress as stressing
from hitstop.cli.replay import Record, check_record
from hitstop.cli.shared import (
    AsJson,
    Mods,
    PlanetName,
    ShipName,
    Speed,
    Telemetry,
    above_zero,
    check_telemetry,
    chosen_run,
    fail,
    mod_paths,
    playable_content,
    print_json,
    print_result,
    print_table,
)
from hitstop.game import Result
from hitstop.saved_run import SavedRun, notices_of
from hitstop.sweep import Sweep, sweep

MOST_SEEDS = 100_000
_MOST_JOBS_ON_WINDOWS = 61  # `ProcessPoolExecutor` refuses more


def simulate(
    context: typer.Context,
    seed: Annotated[int | None, typer.Option(help="0 if left out.")] = None,
    seeds: Annotated[str | None, typer.Option(help="Play a range, such as 1..200.")] = None,
    jobs: Annotated[int | None, typer.Option(min=1, help="Processes for --seeds.")] = None,
    save: Annotated[
        Path | None,
        typer.Option("--from", metavar="SAVE", help="Continue this saved run. It is only read."),
    ] = None,
    ship: ShipName = None,
    planet: PlanetName = None,
    steps: Annotated[int | None, typer.Option(min=0, help="Stop after exactly this many.")] = None,
    fps: Annotated[
        float, typer.Option(callback=above_zero, help="The frame rate to imitate.")
    ] = 60.0,
    speed: Speed = 1.0,
    god: Annotated[bool, typer.Option("--god", help="The ship's hull never drops.")] = False,
    render: Annotated[bool, typer.Option("--render", help="Draw each frame off screen.")] = False,
    telemetry: Telemetry = None,
    record: Record = None,
    as_json: AsJson = False,
    mod: Mods = None,
) -> None:
    """Let the autopilot play with no window, and print the result."""
    of_one_run = {"seed": seed, "render": render or None, "telemetry": telemetry, "record": record}
    if seeds is not None:
        _refuse("--seeds", of_one_run)
    if save is not None:
        of_new_runs = {"seed": seed, "seeds": seeds, "jobs": jobs, "ship": ship, "planet": planet}
        _refuse("--from", of_new_runs, ": a save is one run, and has its own seed, ship and planet")
    span = None if seeds is None else _span(seeds)
    content = playable_content(context, mod)
    definition = chosen_run(content, seed or 0, ship, planet)
    saved = None if save is None else _saved_run(save, telemetry)
    check_record(record)
    check_telemetry(telemetry)
    set_aside: list[str] = []

    def report_resumed(scene: Scene, missing: list[str]) -> None:
        set_aside.extend(missing)
        for notice in notices_of(scene, missing):
            typer.echo(printable(notice), err=True)

    try:
        if span is not None:
            swept = _sweep(span, jobs, definition, mod_paths(context, mod), steps, god, as_json)
            (print_json if as_json else _print_sweep)(swept)
            return
        result = simulation.simulate(
            content,
            saved or definition,
            steps,
            fps=fps,
            speed=speed,
            god=god,
            render=render,
            telemetry=telemetry,
            replay=record,
            on_resume=report_resumed,
        )
    except (simulation.StuckError, ReplayError, SaveError) as error:
        fail(printable(" ".join([str(error), *getattr(error, "__notes__", ())])))
    seed = (saved.about.definition if saved else definition).seed
    if as_json:
        print_json({"seed": seed, **asdict(result)} | ({"set_aside": set_aside} if saved else {}))
    else:
        print_result(seed, result)


def stress(
    context: typer.Context,
    enemies: Annotated[int, typer.Option(min=0)] = 10_000,
    bullets: Annotated[int, typer.Option(min=0)] = 40_000,
    steps: Annotated[int, typer.Option(min=1, help="How many to time.")] = 300,
    seed: int = 0,
    as_json: AsJson = False,
    mod: Mods = None,
) -> None:
    """Time the game under a steady load of enemies and bullets."""
    report = stressing.stress(playable_content(context, mod), enemies, bullets, steps, seed)
    if as_json:
        print_json(report)
        return
    print_table((name, value) for name, value in asdict(report).items() if name != "system_ms")
    typer.echo()
    by_system = ((name, f"{ms:.3f}") for name, ms in report.system_ms.items())
    print_table(by_system, header=("system", "ms a step"))


def _refuse(option: str, others: Mapping[str, object], reason: str = "") -> None:
    for other, value in others.items():
        if value is not None:
            raise typer.BadParameter(f"cannot go with --{other}{reason}", param_hint=option)


def _saved_run(file: Path, telemetry: Path | None) -> SavedRun:
    try:
        saved = SavedRun.read(file)
    except SaveError as error:
        fail(printable(str(error)))
    if telemetry is not None and telemetry.exists() and telemetry.samefile(file):
        raise typer.BadParameter("is the save, which is left as it is", param_hint="--telemetry")
    return saved


def _span(seeds: str) -> range:
    ends = re.fullmatch(r"\s*(-?\d{1,18})\s*\.\.\s*(-?\d{1,18})\s*", seeds)
    span = range(int(ends[1]), int(ends[2]) + 1) if ends else range(0)
    if not 0 < len(span) <= MOST_SEEDS:
        cause = f"must be FIRST..LAST, rising, of up to {MOST_SEEDS:,} seeds, unlike {seeds!r}"
        raise typer.BadParameter(cause, param_hint="--seeds")
    return span


def _sweep(
    seeds: range,
    jobs: int | None,
    run: RunDefinition,
    mods: list[Path],
    steps: int | None,
    god: bool,
    as_json: bool,
) -> Sweep:
    """Workers are spawned, since forking is unsafe while the progress bar's thread runs."""
    if jobs and sys.platform == "win32":
        jobs = min(jobs, _MOST_JOBS_ON_WINDOWS)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    finished: dict[int, Result] = {}

    def note(seed: int, result: Result) -> None:
        finished[seed] = result
        bar.advance(task)

    with (
        _printed_on_failure(finished, as_json),
        ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn")) as pool,
        Progress(*columns, console=Console(stderr=True)) as bar,
    ):
        task = bar.add_task("runs", total=len(seeds))
        return sweep(seeds, pool, run, mods=mods, steps=steps, god=god, on_result=note)


@contextmanager
def _printed_on_failure(runs: dict[int, Result], as_json: bool) -> Iterator[None]:
    """After a crash or Ctrl-C, print the finished runs, with no totals."""
    try:
        yield
    except BaseException:
        if done := dict(sorted(runs.items())):
            print_json({"runs": done}) if as_json else _print_runs(done)
        raise


def _print_runs(runs: dict[int, Result]) -> None:
    fields = "outcome", "sector", "seconds", "level", "kills", "score"
    rows = ((seed, *(getattr(run, name) for name in fields)) for seed, run in runs.items())
    print_table(rows, header=("seed", *fields))


def _print_sweep(swept: Sweep) -> None:
    _print_runs(swept.runs)
    totals = {f"reached sector {number}": runs for number, runs in swept.reached.items()}
    totals |= {f"lost in sector {number}": runs for number, runs in swept.lost.items()}
    typer.echo()
    print_table([*totals.items(), ("won", swept.won)], header=("", f"of {len(swept.runs)} runs"))
    names = swept.picks | swept.held
    weapons = ((name, swept.picks.get(name, 0), swept.held.get(name, 0)) for name in names)
    typer.echo()
    print_table(weapons, header=("weapon", "picks", "held at the end"))
    typer.echo(f"\nmedian: {swept.median_seconds:g} seconds, level {swept.median_level:g}")
