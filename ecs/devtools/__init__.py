"""The inspector and the console, and the guard on the edits that they make."""
