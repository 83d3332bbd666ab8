"""The Stillfire application: its command line, and the ways to run the game."""
