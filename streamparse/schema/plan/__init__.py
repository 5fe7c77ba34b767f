"""What a document expects at each position of a value, and which branch of a union applies."""
