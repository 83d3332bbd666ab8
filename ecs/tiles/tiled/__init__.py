"""Reads the files of the Tiled editor.

No library does it. pytmx reads no JSON, infinite map or Zstandard. pytiled-parser fails on tiles
as XML elements, drops class properties, and decompresses without limit into lists of Python ints.
"""
