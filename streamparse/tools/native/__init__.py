"""Calls that a provider sends apart from the reply's text."""
