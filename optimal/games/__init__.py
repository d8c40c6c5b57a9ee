"""The rules of the built-in games."""
