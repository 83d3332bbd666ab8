import pytest
from typer.testing import CliRunner

from hitstop.cli import app


@pytest.fixture
def hitstop():
    """Run the command in this process."""

    def invoke(*arguments):
        arguments = list(map(str, arguments))
        return CliRunner().invoke(app, arguments, catch_exceptions=False, env={"COLUMNS": "200"})

    return invoke
