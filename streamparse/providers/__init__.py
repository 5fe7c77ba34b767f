"""Each provider's chunks, read as text, reasoning, calls and a finish reason. No SDK is needed."""
