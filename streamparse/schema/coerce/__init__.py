"""Bringing a value to its schema without loss, or objecting to it."""
