"""Policies beside the proven optimum."""
