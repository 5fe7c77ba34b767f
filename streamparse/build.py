"""How this copy of the library was built."""

from streamparse import parser

COMPILED = not parser.__file__.endswith((".py", ".pyc"))
"""Whether the hot modules run as machine code, compiled by mypyc at install."""
