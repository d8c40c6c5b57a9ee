"""Bounding hundreds of openers at once, by a batch scan of their large parts. It refutes most."""

from collections.abc import Sequence

import numpy as np

from lexact.support import vectors as v
from lexact.support.jit import inlined, large_kernel, subroutine
from lexact.support.references import by_reference
from lexact.support.vectors import WIDTH

from ...rules.objective import INFEASIBLE
from ...tables.layout import FREE, Array, Table
from .batch_scan import MOST_ALLOWANCE, SETS, Batch, allow, batch_scan, new_batch
from .bounds import charge, part_bound
from .layout import RUNNING, Record, Search, record
from .memo import hash_of
from .partitions import Partitions, partitions_of
from .parts import learn
from .positions import (
    allowed_at,
    enter,
    is_running,
    key_at,
    look_up,
    members_at,
    narrow,
    remember_score,
)
from .regions import Regions
from .scan import FEW

# A batch scan costs about as much as scanning sets that hold each secret this many times. Scans
# are slower where bytes cannot hold the replies.
BREAK_EVEN, WIDE_BREAK_EVEN = 8.0, 1.5

# With more outsiders, too many guesses stay in a set's reach. Unless the table is wide, scores are
# so close together that even a few are too many.
SECRETS_PER_OUTSIDER = 3

# A part, with its opener, the region to scan it in, and its allowance there: see `batch_scan.py`.
LARGE_PART = record(
    "start", "size", "bound", "scanned", "exact", "score", "opener", "region", "allowance"
)
OPENER = record("guess", "cutoff", "total")


def prefilter(
    search: Search, regions: Regions, guesses: Sequence[int], cutoffs: Sequence[int]
) -> list[int]:
    """A lower bound on each opener, raised no further than its cutoff."""
    size = len(regions.members[0])
    loads = [_break_even(search.table, len(members), size) for members in regions.members]
    smallest = max(min(loads) // SETS, FEW + 1)
    openers = np.zeros(len(guesses), OPENER)
    openers["guess"], openers["cutoff"] = guesses, cutoffs
    whole = regions.partitions(0, search.signal)
    if whole is None:
        return [0] * len(guesses)
    batch = by_reference(new_batch(search.table, whole.secrets))
    parts = np.empty(len(guesses) * (size // smallest), LARGE_PART)  # Few are paged in.
    parts = parts[: _list_parts(search, whole, openers, parts, smallest, regions.outside)]
    # The largest parts raise a bound most, and sets of one size leave a batch at about one time.
    parts = parts[np.argsort(-parts["size"], kind="stable")]
    queues = {region: parts[parts["region"] == region] for region in np.unique(parts["region"])}
    held = np.empty((2, SETS), np.int64)
    while queues and search.signal[0] == RUNNING:
        region = max(queues, key=lambda region: queues[region]["size"][:SETS].mean())
        queue, load = queues.pop(region), loads[region]
        if queue["size"][:SETS].sum() < load:
            continue
        if partitions := regions.partitions(region, search.signal):
            done = _scan_parts(search, partitions, batch, openers, queue, held, load)
            if done < len(queue):
                queues[region] = queue[done:]
    return list(map(int, openers["total"]))


def _break_even(table: Table, region: int, whole: int) -> int:
    """How many secrets the sets of a batch must hold for it to beat scanning them one by one."""
    if table.wide:
        return int(WIDE_BREAK_EVEN * region)
    return int(BREAK_EVEN * (region + whole) / 2)  # Half of its time does not depend on the region.


def compile_prefilter(search: Search) -> None:
    one_guess = search.table._replace(codes=search.table.codes[:1], secret_of=np.zeros(1, np.int32))
    partitions = partitions_of(one_guess, np.arange(1), search.signal, 1)
    assert partitions
    batch = by_reference(new_batch(search.table, np.empty(0, np.uint16)))
    openers, parts = np.zeros(0, OPENER), np.zeros(0, LARGE_PART)
    _list_parts(search, partitions, openers, parts, 0, np.empty((0, WIDTH), np.uint8))
    _scan_parts(search, partitions, batch, openers, parts, np.empty((2, 0), np.int64), 1)


@large_kernel
def _list_parts(
    search: Search,
    whole: Partitions,
    openers: Array,
    large: Array,
    smallest: int,
    outside: Array,
) -> int:
    """Bound each opener by counting, list its large parts, and return their number."""
    table, members, count = search.table, members_at(search.work, 0), 0
    first_turn = charge(search, 0, members, len(members), 0)
    for index, opener in enumerate(openers):
        first, start = count, whole.starts[opener.guess, 0]
        opener.total = first_turn
        for size in whole.sizes[whole.starts[opener.guess, 1] : whole.starts[opener.guess + 1, 1]]:
            part, start = whole.secrets[start : start + size], start + size
            if part[0] == len(table.guess_of) or part[0] == table.secret_of[opener.guess]:
                continue  # It is made up, or won.
            bound = part_bound(search, 1, part, search.work.frames[0].score)
            opener.total = min(opener.total + bound, INFEASIBLE)
            if size >= smallest:
                entry, count = large[count], count + 1
                entry.start, entry.size = start - size, size
                entry.bound, entry.opener, entry.region, entry.allowance = bound, index, 0, 0
                entry.scanned = entry.exact = False
                if len(outside):
                    _choose_region(entry, part, outside, table.wide)
        if opener.total >= opener.cutoff:
            count = first
    return count


@inlined
def _choose_region(part: Record, secrets: Array, outside: Array, is_wide: bool) -> None:
    """Move a part from the first region to the one that holds most of it, if that is enough."""
    most = min(len(secrets) // SECRETS_PER_OUTSIDER + 1, MOST_ALLOWANCE) if is_wide else 1
    room = v.splat(most)
    for secret in secrets:
        room = v.subtract(room, v.load(outside, secret * WIDTH))
    left = v.largest(room)
    if left:
        part.region = v.lowest_bit(v.equal(room, v.splat(left)))
        part.allowance = most - left + (most > left)  # An outsider that is guessed scores two.


@large_kernel
def _scan_parts(
    search: Search,
    partitions: Partitions,
    batch: Batch,
    openers: Array,
    parts: Array,
    held: Array,
    least_load: int,
) -> int:
    """Scan one batch of the first parts, and return how many parts are done with."""
    sources, hashes, end, count, load = held[0], held[1], 0, 0, 0
    while end < len(parts) and count < SETS:
        part = parts[end]
        if _is_wanted(search, batch, openers, part) and _join(search, batch, hashes, count, part):
            sources[count] = end
            count, load = count + 1, load + part.size
        end += 1
    if load < least_load:
        return len(parts)
    batch_scan(search, partitions, batch, count)
    if not is_running(search):  # The scores are not final.
        return len(parts)
    for index in range(count):
        part, entry = parts[sources[index]], batch.sets[index]
        opener = openers[part.opener]
        _enter(search, batch, opener, part)
        known = remember_score(search, 1, entry.score, entry.splitter)
        opener.total = learn(part, known, opener.total)
    for part in parts[:end]:  # Those that equal a set of the batch are now in the memo.
        _is_wanted(search, batch, openers, part)
    return end


@subroutine
def _is_wanted(search: Search, batch: Batch, openers: Array, part: Record) -> bool:
    """Credit a part with what the memo holds, and tell whether its score is still of use."""
    opener = openers[part.opener]
    if part.scanned or opener.total >= opener.cutoff:
        return False
    _enter(search, batch, opener, part)
    opener.total = learn(part, look_up(search, 1), opener.total)
    return not part.scanned


@inlined
def _join(search: Search, batch: Batch, hashes: Array, count: int, part: Record) -> bool:
    """Add the part just entered to the batch, unless it seems to be there, or is lost anyway."""
    hashes[count] = hash_of(key_at(search.costs, search.work, 1))
    for index in range(count - 1, -1, -1):
        if batch.sets[index].size > part.size:
            break
        if hashes[index] == hashes[count]:
            return False
    if not narrow(search.table, search.legality, search.work, 1):
        return False
    if search.legality.kind != FREE:
        allow(batch, count, allowed_at(search.legality, search.work, 1))
    entry = batch.sets[count]
    entry.start, entry.size, entry.allowance = part.start, part.size, part.allowance
    return True


@subroutine
def _enter(search: Search, batch: Batch, opener: Record, part: Record) -> None:
    search.work.frames[0].guess = opener.guess
    for i, secret in enumerate(batch.pool[part.start : part.start + part.size]):
        search.work.secrets[1, i] = secret
    enter(search, 1, 0, part.size)
