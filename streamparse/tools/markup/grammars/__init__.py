"""One resumable reader for each grammar in which models write a call's arguments."""
