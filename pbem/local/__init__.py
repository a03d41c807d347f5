"""A host and its seats on one machine."""
