"""The command line. Commands import their solvers late, so that `--help` is quick."""
