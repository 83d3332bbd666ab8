"""Reading edited mods again, and applying the edits to a running game."""
