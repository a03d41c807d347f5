"""A view as words, tables and charts."""
