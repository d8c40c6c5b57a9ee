"""The compiled exact search and its driver. Nothing here knows about letters."""
