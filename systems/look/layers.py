"""What is drawn over what. Entities' own sprites use the world's layers 1 to 5."""

# In the world
SKY = -2  # and the ground, which darkness covers too
DARKNESS = -1
UNDER_SPRITES = 0
UNDER_ENEMIES = 1  # all that the ship fires, and what it sets off
GLOW = 3  # drawn after the sprites that share it; the ship, on 4, stays sharp
OVER_SHIP = 5  # drawn before the enemy bullets that share it

# On the screen
HUD = 0
CARDS = 1
MENU = 2
