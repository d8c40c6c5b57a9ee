"""The compiled search for games with costs.

A move's *price* is what the game's `cost` says. Its *charge* is what the objectives make of that,
over all the candidates. A position's *loss* is the least sum of the charges from there on.
"""
