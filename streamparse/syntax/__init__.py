"""The only grammar: one push machine that finds JSON in a reply and reads it, with no I/O."""
