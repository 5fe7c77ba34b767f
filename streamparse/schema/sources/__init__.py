"""Field rules and JSON Schema, each brought to one checked `Document`."""
