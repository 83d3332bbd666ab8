"""The tools that Stillfire's pictures are drawn with, at load. All pictures face +x."""
