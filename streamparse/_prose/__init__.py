"""Reads what the words around a value say of it. Its `vocabulary` serves calls too."""
