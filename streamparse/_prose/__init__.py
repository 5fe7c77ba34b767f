"""Reads what the words around a value or a call say of it."""
