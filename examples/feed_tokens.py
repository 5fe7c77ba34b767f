"""Feed tokens to a parser by hand, and look at the value as it grows."""

import streamparse as sp

TOKENS = ["Sure!\n```json\n", '{"name": "Ad', "a Love", 'lace", "age"', ': "36",', "}\n```"]
SCHEMA = {"name": {"type": "string", "required": True}, "age": {"type": "number"}}

parser = sp.Parser(SCHEMA)
for token in TOKENS:
    parser.feed(token)
    print("so far:", parser.partial)

result = parser.result()
print("value:", result.value)
print("repairs:", [repair.code for repair in result.repairs])
