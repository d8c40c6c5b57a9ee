"""The compiled search over multisets of candidate sets.

Every distinct secret of a tuple has to be guessed, whatever the strategy. So the search minimises
only the *waste*: the guesses that solve no board, times the weights of their tuples.

Where the secrets all differ, each weighs 1, and a board cannot hide what an earlier board with the
same set hides. Every count of tuples is then a falling product in place of a power: see `untaken`.

Waste is a whole number held in a float, so that products of weights cannot overflow. The engine
knows when those are exact. A position that cannot be finished within the cap wastes infinity.
"""
