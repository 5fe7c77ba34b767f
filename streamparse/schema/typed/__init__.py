"""Python types as schemas. Pydantic is imported nowhere else in `schema`."""
