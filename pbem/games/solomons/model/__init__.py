"""The scenario, the map, the state, events and order types."""
