"""What the panels of the inspector and the console are made of."""
