"""Steps of 1/60 add up to a hair under whole seconds, so deadlines allow this much."""

ROUNDING = 1e-9
