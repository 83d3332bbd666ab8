"""Writes the figures, and what they were measured on, into the docs."""

import os
import platform
import re
import textwrap
from importlib import metadata
from pathlib import Path

from bench import chart, tables, targets
from bench.contenders import PEERS
from bench.figures import Results

PAGE = Path(__file__).parents[1] / "docs/reference/performance.md"
BEGIN = "<!-- `python -m bench` writes everything from here -->"
END = "<!-- to here -->"
PACKAGES = "numpy", "numba", "pygame-ce", "arcade", "arcade-accelerate", *PEERS


def publish(results: Results, page: Path = PAGE) -> None:
    """Replace what is between the page's markers, and the chart beside it."""
    before, after = around_markers(page)
    picture = page.with_suffix(".svg")
    picture.write_text(chart.as_svg(results), "utf-8")
    image = f"![Each library's cost as a multiple of ours, on a log scale]({picture.name})"
    machine = textwrap.fill(describe_machine(), 100, break_on_hyphens=False)
    parts = before + BEGIN, machine, image, tables.as_markdown(results), END + after
    page.write_text("\n\n".join(parts), "utf-8")


def publish_rows(results: Results, page: Path = PAGE) -> None:
    """Replace or add the rows of some workloads, and note that they are of a run of their own."""
    before, after = around_markers(page)
    figures = page.read_text("utf-8")[len(before + BEGIN) : -len(END + after)]
    head, sections = _by_section(figures)
    for title, fresh in _by_section(f"\n{tables.as_markdown(results)}")[1].items():
        kept = [row for row in sections.get(title, [])[2:] if _workload(row) not in results]
        order = [each.workload for each in targets.SECTIONS[title]]
        rows = sorted(kept + fresh[2:], key=lambda row: order.index(_workload(row)))
        sections[title] = fresh[:2] + rows
    note = f"These rows are from a later run: {'; '.join(results)}. {describe_machine()}"
    if (note := textwrap.fill(note, 100, break_on_hyphens=False)) not in head:
        head += f"\n\n{note}"
    tabled = ("\n".join([f"### {t}", "", *sections[t]]) for t in targets.SECTIONS if t in sections)
    page.write_text("\n\n".join([before + BEGIN, head, *tabled, END + after]), "utf-8")


def _by_section(figures: str) -> tuple[str, dict[str, list[str]]]:
    """What comes before the first table, and the lines of each table by its title."""
    head, *sections = figures.split("\n### ")
    lines = (section.strip().splitlines() for section in sections)
    return head.strip(), {title: table for title, _, *table in lines}


def _workload(row: str) -> str:
    return row.split("|")[1].strip()


def around_markers(page: Path = PAGE) -> tuple[str, str]:
    before, _, rest = page.read_text("utf-8").partition(BEGIN)
    _, end, after = rest.partition(END)
    if not end:
        raise ValueError(f"{page} needs {BEGIN} and then {END}")
    return before, after


def describe_machine() -> str:
    hardware = f"{_processor()} ({os.cpu_count()} cores), {platform.system()}"
    software = ", ".join([f"Python {platform.python_version()}", *map(_version, PACKAGES)])
    return f"Measured in one run on {hardware}, with {software}."


def _processor() -> str:
    details = Path("/proc/cpuinfo")
    model = details.exists() and re.search(r"model name\s*: (.+)", details.read_text())
    return model[1] if model else platform.processor() or platform.machine()


def _version(package: str) -> str:
    try:
        return f"{package} {metadata.version(package)}"
    except metadata.PackageNotFoundError:
        return f"no {package}"
