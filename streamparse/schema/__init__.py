"""Schemas, and judging a value by one. `checker` runs the stages in this order:

    sources/  field rules or a JSON Schema become a checked document
    plan/     what that expects at each position, and which branch of a union applies
    coerce/   brings a value to the plan without loss, or objects to it
    errors/   finds out why it still does not fit, and words that
    typed/    describes a Python type as such a document, and builds its value with Pydantic

`export/` goes the other way: it rewrites a schema for a provider or a prompt. `prepared` holds the
public `Schema`, and `lookup` its cache. `place` and `guide` follow a value that is not yet whole.
"""
