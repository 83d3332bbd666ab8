"""From the TOML tables of mods to objects: validation, `extend`, patches and building."""
