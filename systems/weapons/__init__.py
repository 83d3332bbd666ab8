"""The ship's weapons."""
