"""Stats, artifacts, modules and statuses."""
