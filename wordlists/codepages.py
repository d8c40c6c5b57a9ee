"""Guessing the code page of text that is not Unicode.

General detectors expect sentences and misjudge short lists of Latin words. So a Latin page is
chosen by whether its letters make up the alphabet of one language, and charset-normalizer is
asked only about other scripts.
"""

import re
from collections import Counter

SAMPLE_BYTES = 1 << 16
# The commonest pages come first, and win ties.
LATIN_PAGES = (
    *("cp1252", "cp1250", "cp1254", "cp1257"),
    *("iso8859-15", "iso8859-2", "iso8859-3", "mac-roman", "cp850"),
)
OTHER_PAGES = (
    *("cp1251", "koi8-r", "koi8-u", "cp866", "iso8859-5", "cp1253", "iso8859-7"),
    *("cp1255", "cp1256", "cp874", "cp932", "gb18030", "cp949", "big5"),
)
ALPHABETS = {
    "Catalan": "àçèéíïòóúü",
    "Croatian": "čćđšž",
    "Czech": "áčďéěíňóřšťúůýž",
    "Danish": "åæéø",
    "Dutch": "èéëïö",
    "Esperanto": "ĉĝĥĵŝŭ",
    "Estonian": "äõöšüž",
    "Finnish and Swedish": "åäéöšž",
    "French": "àâçèéêëîïôœùûü",
    "German": "äéößü",
    "Hungarian": "áéíóöőúüű",
    "Icelandic": "áæðéíóöúýþ",
    "Italian": "àèéìòù",
    "Latvian": "āčēģīķļņšūž",
    "Lithuanian": "ąčęėįšūųž",
    "Polish": "ąćęłńóśźż",
    "Portuguese": "àáâãçéêíóôõú",
    "Romanian": "ăâîşţ",
    "Slovak": "áäčďéíĺľňóôŕšťúýž",
    "Spanish": "áéíñóúü",
    "Turkish": "âçğıİîöşûü",
}
PUNCTUATION = "\xa0‘’“”–—…"


def is_partly_utf8(data: bytes) -> bool:
    """Code pages form UTF-8 sequences only by accident, so many of them are no accident."""
    text = data.decode(errors="replace")
    bad = text.count("\ufffd")
    good = len(text) - len(text.encode("ascii", "ignore")) - bad
    return 2 * good >= bad


def guess(data: bytes) -> str:
    """The likeliest code page."""
    start = re.search(rb"[\x80-\xff]", data)
    sample = data[max(start.start() - 64, 0) if start else 0 :][:SAMPLE_BYTES]
    words = re.findall(rb"[A-Za-z\x80-\xff]+", sample)
    foreign = [word for word in words if not word.isascii()]
    # Latin words keep some ASCII letters among the accented ones.
    if 2 * sum(len(word) > 2 and min(word) >= 0x80 for word in foreign) > len(foreign):
        return _other_script(foreign) or "cp1251"
    high = Counter(data.translate(None, bytes(range(0x80))))
    inner = b"".join(re.findall(rb"[a-z]([\x80-\xff])", sample))
    return max(LATIN_PAGES, key=lambda page: _fit(high, page) - _capitals(inner, page))


def _capitals(inner: bytes, page: str) -> int:
    """A capital after a small letter, as in kŠfig, speaks against a page."""
    return sum(map(str.isupper, inner.decode(page, "ignore")))


def _fit(high: Counter[int], page: str) -> int:
    """How many of the bytes are, in this page, letters of the language that suits them best."""
    try:
        counts = list(zip(bytes(high.keys()).decode(page), high.values(), strict=True))
    except UnicodeDecodeError:
        return -1
    return max(
        sum(count for letter, count in counts if letter in known)
        for known in (small + small.upper() + PUNCTUATION for small in ALPHABETS.values())
    )


def _other_script(words: list[bytes]) -> str | None:
    from charset_normalizer import from_bytes

    best = from_bytes(b" ".join(words[:-1] or words), cp_isolation=list(OTHER_PAGES)).best()
    return best.encoding if best else None
