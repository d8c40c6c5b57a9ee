"""Letters that are not what their writer meant."""

import re
from collections.abc import Iterable
from itertools import compress

# What the second byte of a UTF-8 letter looks like in a Western and in a Cyrillic code page.
_SIGNS = "\x80-\xbf€‚ƒ„…†‡ˆ‰‹‘“”•–—˜™›"
_CYRILLIC = f"[{_SIGNS}Ё-Џё-џҐґ]"
# Each way that garbled text starts, and what follows: Ã¤ was ä, and РґРѕРј was дом.
_GARBLED = {
    "\ufffd": "",
    "ÿ": "þ",  # The BOM of UTF-16 that was appended to other text.
    **dict.fromkeys("ÂÃÐÑ", f"[{_SIGNS}ŠŒŽšœžŸ]"),
    **dict.fromkeys("ÄÅÎÏ", f"[{_SIGNS}œŸ]"),
    "ã": "[ªºµœ]",
    **dict.fromkeys("РС", f"{_CYRILLIC}(?:[РС]{_CYRILLIC}){{2}}"),
}
_MIXED = re.compile("[a-z][а-я]|[а-я][a-z]")


def garbled_rows(entries: list[str], joined: str) -> Iterable[int]:
    """Entries that lost a letter, or were once read in the wrong encoding. `joined` has all."""
    # A search that starts with one given character is many times quicker than one for them all.
    patterns = (start + rest for start, rest in _GARBLED.items() if start in joined)
    found = "|".join(pattern for pattern in patterns if re.search(pattern, joined))
    return compress(range(len(entries)), map(re.compile(found).search, entries)) if found else ()


def mixing_scripts(words: list[str], joined: str) -> list[str]:
    """Words with Latin beside Cyrillic, sought only if `joined` has letters that look alike."""
    has_twins = any(twin in joined for twin in "аеорсухАЕОРСХКМТВН")
    return list(filter(_MIXED.search, words)) if has_twins else []
