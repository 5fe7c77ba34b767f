"""The answer so far as the schema will have it: typed partial values, and JSON patches."""
