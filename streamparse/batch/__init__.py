"""Many replies: reading them from a log, parsing them on an executor, and adding up the results."""
