"""Experience, streaks and level-up cards."""
