"""Reads one JSON value from chunks, and knows nothing of the prose around it.

`reader` takes tokens from the `window` and grows a `tree`. It hands strings to `strings`, which
asks `quotes` and `backslashes` about each doubtful mark, and all that JSON lacks to the `mender`.
"""
