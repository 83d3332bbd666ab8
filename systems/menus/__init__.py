"""The screens on which the player chooses: cards, pause and results."""
