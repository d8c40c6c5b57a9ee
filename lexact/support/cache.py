"""Where downloads and other files that can be made again are kept."""

import os
from pathlib import Path


def cache_folder() -> Path:
    """`LEXACT_CACHE` if that is set, and otherwise the user's cache. It may not exist yet."""
    if chosen := os.environ.get("LEXACT_CACHE"):
        return Path(chosen).expanduser()
    from platformdirs import user_cache_path

    return user_cache_path("lexact", appauthor=False)
