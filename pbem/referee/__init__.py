"""Judging orders, resolving an exchange, and amending a state."""
