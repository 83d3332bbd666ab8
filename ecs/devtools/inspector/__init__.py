"""The inspector: what F3 shows of a running app."""
