"""How this copy of the library was built."""

from typing import Final


def _is_compiled() -> bool:
    return not hasattr(_is_compiled, "__code__")


COMPILED: Final = _is_compiled()
"""Whether the hot modules run as machine code, compiled by mypyc at install."""
