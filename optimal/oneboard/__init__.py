"""The solver for one board on which every guess costs the same."""
