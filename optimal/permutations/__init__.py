"""Strategies for permutation Wordle that only rearrange the wrong entries."""
