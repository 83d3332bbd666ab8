"""Commands for those who work on Hitstop. They are not installed with it."""
