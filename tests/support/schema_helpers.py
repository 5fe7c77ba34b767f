"""Short ways to write schemas, and to check a value without going through the scanner."""

import json

from streamparse._json.written_numbers import WrittenNumbers
from streamparse.options import Options
from streamparse.schema.lookup import checker_for

INTEGER = {"type": "integer"}
NUMBER = {"type": "number"}
STRING = {"type": "string"}


def record(required=None, /, **properties):
    """An object schema; all its fields are required unless `required` lists some."""
    required = list(properties) if required is None else required
    return {"type": "object", "properties": properties, "required": required}


def list_of(items):
    return {"type": "array", "items": items}


def either(*branches):
    return {"anyOf": list(branches)}


def codes(found):
    return [each.code for each in found]


def check(schema, data, arguments=False, **options):
    """Check `data`. A string is JSON text, whose numbers keep their spellings."""
    spellings = WrittenNumbers()
    if isinstance(data, str):
        text, data = data, json.loads(data)
        _note_spellings(data, json.loads(text, parse_float=str), (None, None), spellings)
    return checker_for(schema).check(data, Options(options), spellings, arguments)


def _note_spellings(value, written, slot, spellings):
    if isinstance(value, float) and repr(value) != written:
        spellings.add(*slot, written, value.is_integer())
    elif isinstance(value, dict | list):
        for step in value if isinstance(value, dict) else range(len(value)):
            _note_spellings(value[step], written[step], (value, step), spellings)
