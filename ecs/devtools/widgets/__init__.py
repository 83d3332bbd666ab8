"""The immediate-mode widgets that the inspector and the console are drawn with."""
