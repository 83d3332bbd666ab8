"""From a line of text to the shapes of its letters. Both renderers draw what this sets."""
