"""Boss fights: the arena, phases, attacks and how they look."""
