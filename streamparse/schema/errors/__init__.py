"""Finding out why a value does not fit, and saying so to a model."""
