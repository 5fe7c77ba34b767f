"""Schemas: where they come from, and coercing, validating and exporting by them."""
