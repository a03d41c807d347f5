"""The order form, its check and its forecast."""
