"""What the ship flies through."""
