"""Declares tools and runs them. `calls` reads a reply's calls, by way of the folders here."""
