"""Flying the ship, and the start and end of its run."""
