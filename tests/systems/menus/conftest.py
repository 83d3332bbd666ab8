from functools import partial

import pytest

from tests.systems.menus.hands import Hands


@pytest.fixture
def sit(stillfire, tmp_path):
    """Start a sitting. Those of one test share a profile."""
    return partial(Hands, stillfire, tmp_path)
