"""What players know as events."""
