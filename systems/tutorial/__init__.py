"""A prompt for each new thing."""
