"""What the game sounds like: cues for what happens, and music."""
