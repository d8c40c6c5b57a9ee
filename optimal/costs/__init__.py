"""The solver for games whose moves have costs."""
