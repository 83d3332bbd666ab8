"""Gives each benchmark a clean start, and prints the medians beside their targets."""

import gc
from collections.abc import Generator, Iterator
from pathlib import Path

import msgspec
import pytest

from bench import tables, targets
from bench.contexts import empty_esper
from bench.figures import Figures, Gap, Results, beside

RESULTS = pytest.StashKey[Results]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--figures", type=Path, help="save the medians to this file, as JSON")


def pytest_configure(config: pytest.Config) -> None:
    config.stash[RESULTS] = {}


@pytest.fixture(autouse=True)
def _clean_start() -> Iterator[None]:
    gc.collect()
    with empty_esper():
        yield


@pytest.fixture(autouse=True)
def _kernels_as_named(contender: str, monkeypatch: pytest.MonkeyPatch) -> None:
    """A row that says numba must never be timed without it."""
    if contender.startswith(targets.NUMBA):
        pytest.importorskip("numba", reason="no numba")
        monkeypatch.setenv("HITSTOP_NUMBA", "1")
    elif contender == targets.NUMPY:
        monkeypatch.setenv("HITSTOP_NUMBA", "0")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Function, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if report.skipped:
        _note(item, Gap(str(call.excinfo.value)), rivals={})
    elif report.passed and call.when == "call" and (benchmark := item.funcargs["benchmark"]).stats:
        _note(item, benchmark.stats["median"], benchmark.extra_info.get("rivals", {}))
    return report


def _note(item: pytest.Function, figure: float | Gap, rivals: Figures) -> None:
    workload = item.get_closest_marker("benchmark").kwargs["group"]
    contender = item.callspec.params["contender"]
    figures = item.config.stash[RESULTS].setdefault(workload, {})
    figures[contender] = figure
    figures |= {beside(rival, contender): median for rival, median in rivals.items()}


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(
    terminalreporter: pytest.TerminalReporter, config: pytest.Config
) -> None:
    results = config.stash[RESULTS]
    if path := config.getoption("figures"):
        path.write_bytes(msgspec.json.encode(results))
    if results:
        terminalreporter.section("medians and targets")
        terminalreporter.line(tables.as_text(results))
