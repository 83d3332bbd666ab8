"""How the world looks. Nothing here changes the simulation."""
