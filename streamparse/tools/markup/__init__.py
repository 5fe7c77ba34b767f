"""Reads the syntax of calls that are written as text. It knows no prose."""
