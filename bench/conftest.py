"""Gives each benchmark a clean start, and prints the medians beside their targets."""

import gc

import pytest

from bench import targets
from bench.contexts import empty_esper

MEDIANS = pytest.StashKey[dict[tuple[str, str], float]]()


@pytest.fixture(autouse=True)
def _clean_start():
    gc.collect()
    with empty_esper():
        yield


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    yield  # raises for a contender whose result is wrong, which then gets no row
    benchmark = item.funcargs["benchmark"]
    if benchmark.stats:
        own = {item.callspec.params["contender"]: benchmark.stats["median"]}
        for contender, median in (own | benchmark.extra_info.get("rivals", {})).items():
            item.config.stash.setdefault(MEDIANS, {})[benchmark.group, contender] = median


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(terminalreporter, config):
    if medians := config.stash.get(MEDIANS, None):
        terminalreporter.section("medians and targets")
        for line in targets.table(medians):
            terminalreporter.line(line)
        terminalreporter.line(
            "Garbage collection is on for all. Our step runs under its loop's Collector, "
            "whose time is counted."
        )
