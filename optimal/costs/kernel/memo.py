"""What is known about positions. A hit compares the whole key, and never a hash alone.

An entry is a lower and an upper bound, the guess that attains the upper one, and then the key.
They bound the loss, unless nothing more can be charged. All that matters then is whether the room
is enough, so they bound the least room that is, and one entry serves for every room.
"""

import numpy as np

from lexact.support.jit import inlined, subroutine

from ...rules.objective import INFEASIBLE
from ...tables.layout import CONDITIONS
from .layout import BUCKET, KEY_HEADER, MEDIUM, MEMO_HITS, NO_LIMIT, SMALL, Search
from .positions import is_flat, members_at

LOW, HIGH, GUESS, KEY = range(4)
UNKNOWN = -1
PLACE_BITS = 48
MIXER = np.uint64(0x9E3779B97F4A7C15)


@subroutine
def recall(search: Search, depth: int) -> int:
    """A bound on the position's loss, or `UNKNOWN`. If it is `exact`, `best_guess` is set too."""
    frame = search.frames[depth]
    at = _find(search, depth, False)
    if at < 0:
        return UNKNOWN
    search.counts[MEMO_HITS] += 1
    entry = search.memo.words[_shelf(frame.size)][at:]
    frame.best_guess = entry[GUESS]
    if not _is_about_room(search, depth):
        frame.exact = entry[LOW] == entry[HIGH]
        return int(entry[LOW])
    frame.exact = not entry[LOW] <= frame.room < entry[HIGH]
    return INFEASIBLE if frame.room < entry[LOW] else 0


@subroutine
def remember(search: Search, depth: int, loss: int) -> None:
    frame = search.frames[depth]
    at = _find(search, depth, True)
    if at < 0:
        return
    entry = search.memo.words[_shelf(frame.size)][at:]
    if not _is_about_room(search, depth):
        entry[LOW] = loss
        if frame.exact:
            entry[HIGH], entry[GUESS] = loss, frame.best_guess
    elif loss == INFEASIBLE:
        entry[LOW] = frame.room + 1
    elif frame.exact:
        entry[HIGH], entry[GUESS] = frame.room, frame.best_guess


@inlined
def _is_about_room(search: Search, depth: int) -> bool:
    is_limited = search.frames[depth].room != NO_LIMIT
    return bool(is_limited and search.goal[0].rate == 0 and is_flat(search, depth))


@inlined
def _shelf(size: int) -> int:
    return int(size > SMALL) + int(size > MEDIUM)


@subroutine
def _find(search: Search, depth: int, may_add: bool) -> int:
    """Where the position's entry starts on its shelf, or -1."""
    memo, length, shelf = search.memo, _write_key(search, depth), _shelf(search.frames[depth].size)
    words, slots, written = memo.words[shelf], memo.slots[shelf], memo.written[shelf]
    mixed = np.uint64(0)
    for word in memo.key[:length]:
        mixed = (mixed ^ np.uint64(word)) * MIXER
        mixed ^= mixed >> np.uint64(29)
    digest = int(np.int64(mixed >> np.uint64(1)))
    mark, first = digest >> PLACE_BITS | 1, digest % (len(slots) // BUCKET) * BUCKET
    oldest, oldest_place = first, written
    for slot in range(first, first + BUCKET):
        place = slots[slot] & ((1 << PLACE_BITS) - 1)
        if slots[slot] >> PLACE_BITS == mark and written - place <= len(words):
            at, same = place % len(words), 0
            while same < length and words[at + KEY + same] == memo.key[same]:
                same += 1
            if same == length:
                return int(at)
        if place < oldest_place:
            oldest, oldest_place = slot, place
    if not may_add or KEY + length > len(words):
        return -1
    at = written % len(words)
    if at + KEY + length > len(words):
        written, at = written + len(words) - at, 0
    slots[oldest], memo.written[shelf] = mark << PLACE_BITS | written, written + KEY + length
    words[at + LOW], words[at + HIGH] = 0, INFEASIBLE
    for index in range(length):
        words[at + KEY + index] = memo.key[index]
    return int(at)


@inlined
def _write_key(search: Search, depth: int) -> int:
    """Return its length, which follows from its first word."""
    frame, key, length = search.frames[depth], search.memo.key, KEY_HEADER
    key[0] = frame.size | frame.left << 16 | search.goal[0].tag << 32
    key[1], key[2] = frame.spent, -1 if _is_about_room(search, depth) else frame.room
    if search.rules.legality.kind == CONDITIONS:
        for block in search.legal[depth]:
            key[length] = block
            length += 1
    for index, secret in enumerate(members_at(search, depth)):
        if index % 4 == 0:
            key[length] = 0
            length += 1
        key[length - 1] = key[length - 1] << 16 | np.int64(secret)
    return length
