"""The inspector (F3) and the console, and the overlay that runs them over a game."""
