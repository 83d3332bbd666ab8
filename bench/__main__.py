"""Run every benchmark and write the figures into the manual, or print those of a few."""

from argparse import ArgumentParser
from collections.abc import Sequence
from fnmatch import filter as matching
from time import perf_counter

from bench import publish, tables, targets
from bench.figures import Gap, Results
from bench.workloads import WORKLOADS


def main(arguments: Sequence[str] | None = None) -> None:
    listing = f"workloads: {', '.join(WORKLOADS)}"
    parser = ArgumentParser(prog="python -m bench", description=__doc__, epilog=listing)
    parser.add_argument("only", nargs="*", help="names or patterns, such as 'get*'")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--check", action="store_true", help="only check results, at small sizes")
    mode.add_argument("--publish", action="store_true", help="write the named workloads' rows")
    options = parser.parse_args(arguments)
    if unknown := [pattern for pattern in options.only if not matching(WORKLOADS, pattern)]:
        parser.error(f"nothing is called {', '.join(unknown)}; {listing}")
    chosen = [name for pattern in options.only or ["*"] for name in matching(WORKLOADS, pattern)]
    publishing = options.publish or not (options.only or options.check)
    charted = {each.workload for each in targets.BESIDE_PEERS}
    if options.publish and options.only and any(WORKLOADS[name][0] in charted for name in chosen):
        parser.error("the rows beside the peers share a chart, so only a whole run publishes them")
    if publishing:
        publish.around_markers()  # a page without them should fail now, not after the run

    results = measure(list(dict.fromkeys(chosen)), quick=options.check)
    if not options.check:
        print(f"\n{tables.as_text(results)}\n\n{publish.describe_machine()}")
    if publishing:
        (publish.publish_rows if options.only else publish.publish)(results)


def measure(names: Sequence[str], *, quick: bool) -> Results:
    """Raises if a contender's result is wrong."""
    results = {}
    for name in names:
        print(name, end=": ", flush=True)
        (title, run), began = WORKLOADS[name], perf_counter()
        results[title] = figures = run(quick)
        gaps = [f"; {who}: {gap.reason}" for who, gap in figures.items() if isinstance(gap, Gap)]
        print(f"ok in {perf_counter() - began:.0f} s{''.join(gaps)}")
    return results


if __name__ == "__main__":
    main()
