"""Function calling: declaring tools, reading the model's calls, running them and answering."""
