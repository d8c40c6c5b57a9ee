"""Heuristics, and what they lose against the optimum."""
