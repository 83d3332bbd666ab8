from functools import partial

import pytest

from tests.systems.menus.player import Player


@pytest.fixture
def start_game(stillfire, tmp_path):
    """Start the game. Every start in one test shares a profile."""
    return partial(Player, stillfire, tmp_path)
