"""The console: commands that a developer types, and the panel that they are typed in."""
