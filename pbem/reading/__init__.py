"""Files that people type, read into data: orders, scenarios and settings."""
