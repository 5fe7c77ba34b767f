"""Marks in the description of a Python type, for what JSON Schema cannot say."""

from typing import Final

ALIASES: Final = "x-streamparse-aliases"  # other keys that an object takes, each with its field's
CLASS: Final = "x-streamparse-class"
DECIMAL: Final = "x-streamparse-decimal"
FIELDS: Final = "x-streamparse-fields"  # the attribute for each key
LEAF: Final = "x-streamparse-leaf"  # the `Leaf` that reads a scalar as Pydantic does
NUMBER_KEYS: Final = "x-streamparse-number-keys"
OPAQUE: Final = "x-streamparse-opaque"  # the user's code is handed the value as it was written
OMITS: Final = "omits"  # the value of OPAQUE where Pydantic leaves out what fails
REWORKED: Final = "x-streamparse-reworked"  # its bounds may apply to what a validator returns
STRICT: Final = "x-streamparse-strict"
