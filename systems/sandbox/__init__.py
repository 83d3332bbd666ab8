"""The sandbox: its commands, its readings and its panel."""
