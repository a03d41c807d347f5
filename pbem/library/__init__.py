"""Finished games as a static site, with the ladder that they give (docs/library.md)."""
