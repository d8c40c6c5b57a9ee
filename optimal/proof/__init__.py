"""Certificates: writing them, and checking them without the solver."""
