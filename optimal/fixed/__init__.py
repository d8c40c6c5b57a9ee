"""The best guesses to fix beforehand: static sets, and openings before optimal play."""
