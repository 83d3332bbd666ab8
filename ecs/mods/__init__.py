"""Mods: folders of TOML, images, sounds and optional Python that add to a game."""

from ecs.mods.action import Action

__all__ = ["Action"]
