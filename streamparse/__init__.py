"""Turn what a language model writes into data a program can trust."""
