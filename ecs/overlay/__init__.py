"""What the inspector and the console share, and the layer that puts both over a game."""
