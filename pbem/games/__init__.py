"""The games that ship with pbem. Each is reached through its entry point."""
