"""Changes that a side must not notice."""
