"""Runs one of the benchmarks that are written for pytest-benchmark, and takes its figures."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from bench.figures import Figures, Results

FOLDER = Path(__file__).parent


def run_file(name: str, quick: bool) -> Figures:
    """Such a file holds one workload. A quick run only checks it, and has no figures."""
    with TemporaryDirectory() as scratch:
        saved = Path(scratch, "figures.json")
        options = [f"--figures={saved}", *(["--benchmark-disable"] if quick else [])]
        command = [sys.executable, "-m", "pytest", FOLDER / name, *options]
        run = subprocess.run(command, cwd=FOLDER.parent, capture_output=True, text=True)
        if run.returncode:
            raise AssertionError(f"{name} failed:\n{run.stdout}{run.stderr}")
        results = msgspec.json.decode(saved.read_bytes(), type=Results)
    return {name: figure for figures in results.values() for name, figure in figures.items()}
