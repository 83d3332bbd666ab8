"""The software renderer's compiled blitter. It needs no pygame, so it can compile headless."""
