"""Judges the arguments of a call, however it has come."""
