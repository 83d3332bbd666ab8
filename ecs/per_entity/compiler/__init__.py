"""Translates a function of components into the text of a numba kernel.

The kernel copies an entity's fields into variables, runs the body on those, and then stores them.
Wherever Python would raise or give another answer, as in a division by zero or an overflow, it
clears `ok`. It then stores nothing and returns that row, which Python runs. So Python alone decides
what every odd case means.
"""
