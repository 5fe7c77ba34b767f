"""Finds the calls in a reply's text, and tells those that are made from those that are shown."""
