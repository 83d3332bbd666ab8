"""Finding mods and reading their files, within size limits."""
