"""How enemies arrive, move, attack and die."""
