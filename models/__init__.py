"""Declarative word models."""
