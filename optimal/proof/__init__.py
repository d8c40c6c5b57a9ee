"""Certificates. `prover` and `demands` write them with the search; the rest checks them without."""
