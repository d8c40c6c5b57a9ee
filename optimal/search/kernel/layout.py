"""The arrays that the compiled search works on, besides the game's tables."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from lexact.support.vectors import WIDTH, WINDOW

from ...tables.byte_tables import whole_table
from ...tables.layout import FREE, IDENTIFY, Array, ByteTable, Legality, Table, aligned_bytes

Record: TypeAlias = Any  # A row of a `record` array, whose fields only Numba reads as attributes.

NOGOOD_SIZE, MAX_NOGOODS, NOGOOD_WORDS = 24, 65535, 1 << 22  # Of each kind.
SIEVE_DEPTHS, SIEVE_BYTES = 6, 1 << 21  # Bytes for each depth.
SIEVE_SHARE = 8  # A sieve holds at most one guess in so many.
ANY_GUESS = -1
GUESS_MASK = (1 << 32) - 1  # A listed guess is `score * 2**32 + guess`.

# What `Workspace.counts` counts: positions whose guesses were tried, and so on.
COUNTS = ("positions", "scans", "memo_hits")
POSITIONS, SCANS, MEMO_HITS = range(len(COUNTS))

# Bits for the speed-ups that `benchmarks/audit.py` switches off without compiling again.
NOGOODS, NOGOODS_FOR_THREE, UNEVEN, SHARES = 1, 2, 4, 8
CAP_FIRST, MEMBERS_APART, FEW_CODES, GROUPING = 16, 32, 64, 128
PERFECT_MEMBERS, EASY_GAINS = 256, 512
SWITCHED_OFF = 0

# Values of `Search.signal`.
RUNNING, STOPPED, TOO_DEEP = range(3)


class Costs(NamedTuple):
    """A `Goal` as arrays."""

    cap: int
    rates: Array  # [depth]. The last holds from there on.
    stages: Array  # [depth]: equal numbers mean that the same goal is left. The memo keys on it.
    free_from: int  # From this depth on every rate is zero, and only the cap is left to meet.


class Memo(NamedTuple):
    """What is proven about positions, in shards that each have a lock."""

    slots: Array  # [shard, slot]: a hash tag and a place in the ring.
    rings: Array  # [shard, word]: entries, the newest overwriting the oldest.
    heads: Array  # [shard * HEAD]: the lock, and how far the ring and the slots are in use.


def record(*fields: str) -> np.dtype[np.void]:
    """The type of a row of named integers."""
    return np.dtype([(name, np.int64) for name in fields])


# The position at one depth of the search, and how far its guesses have been tried.
FRAME = record(
    "start",  # Where its candidates begin in its row of `Workspace.secrets`.
    "size",  # How many they are.
    "move",  # The row of `Legality.conditions` for the move that led here.
    "condition_count",  # How much of its row of `Workspace.conditions` is in use.
    "symmetry_count",  # Likewise for `Workspace.symmetries`.
    "symmetries_done",  # How many of those the listing of its guesses has applied.
    "fixed",  # The only guess to try, or `ANY_GUESS`.
    "choosing",  # Whether the caller wants the best guess, and not only the cost.
    "score",  # The best score of any legal guess.
    "splitter",  # A guess that has it.
    "proven",  # A lower bound from before any guess was tried. A guess that attains it is optimal.
    "exact",  # Whether the cost that was returned is exact, and not just a lower bound.
    "best",  # The least cost found, or the cutoff until a guess beats that.
    "best_guess",  # The guess that costs `best`, or -1.
    "floor",  # The least of the lower bounds on the guesses that are done.
    "guess",  # The guess being tried.
    "guess_count",  # How many are listed in its row of `Workspace.guesses`.
    "next_guess",  # The place of the next one there.
    "listed_all",  # Whether that list is the full one, and not just the likeliest few.
    "sure_score",  # Listed guesses with this score need no bound worked out, until `best` falls.
    "uses_nogoods",  # Whether its row of `Workspace.alive` is in use.
    "sieve_room",  # How many blocks its sieve may get, or 0 if it has none.
    "sieve_built",  # How many it has.
    "sieve_next",  # The guess from which to look for more.
    "part_count",  # How many parts of the guess are listed in its row of `Workspace.parts`.
    "next_part",  # Where this round over the parts has got to.
)

# A part of the guess being tried, if its cost is not obvious.
PART = record(
    "start",  # Where its secrets begin in the next row of `Workspace.secrets`.
    "size",
    "bound",  # A lower bound on its cost.
    "scanned",  # Whether that takes its best score into account.
    "exact",  # Whether it is the cost.
    "blocks",  # How many blocks of the sieve have been tried on it.
    "score",  # The best score in those, or once it is scanned of all guesses.
    "splitter",  # A guess that has it.
)


class Nogoods(NamedTuple):
    """See `nogoods.py`. Kind 0 defeats two guesses, and kind 1 three. Numbers start at 1."""

    known: Array  # [kind]: how many there are.
    secrets: Array  # [kind, nogood, i]. The last secret repeats to fill the row.
    sizes: Array  # [kind, nogood]
    blind: Array  # [kind, nogood, block]: a bitset of the guesses that do not split it at all.
    newest: Array  # [kind, secret]: the latest nogood that ends with this secret, or 0.
    older: Array  # [kind, nogood]: the one before it that ends with the same secret, or 0.
    net_work: Array  # The steps spent on kind 1, less the guesses that are blind to its nogoods.
    inside: Array  # [secret]: all zero between uses.
    used: Array  # [secret]: whether it is in a nogood that has struck out a guess.
    alive: Array  # Room for learning: a bitset of guesses, and four sets of secrets.
    draft: Array
    grouped: Array
    trial: Array
    core: Array


class Sieve(NamedTuple):
    """See `sieve.py`. Each array has a row for each of the first few depths."""

    scores: Array  # [guess]: the most that it scores on the position.
    guesses: Array  # [block, lane]: the best of them, the best first.
    ceilings: Array  # [block]: the most that any guess scores, but for those of earlier blocks.
    places: Array  # [secret]: where its bits begin in a block.
    rows: Array  # The blocks, each with a few vectors of bits for each candidate.


class Workspace(NamedTuple):
    """One thread's memory. The arrays down to `symmetries` have a row for each depth."""

    frames: Array
    secrets: Array  # Candidate sets, each an ascending run.
    parts: Array
    guesses: Array  # The guesses to try: score * 2**32 + guess.
    allowed: Array  # A bitset of the legal guesses.
    alive: Array  # Those of them that no nogood has struck out.
    conditions: Array  # The conditions in force, ascending.
    symmetries: Array  # Which rows of `Search.symmetries` fix the position.
    bonus: Array  # [lane]: what a scan adds to its parts to bound its score.
    lanes: Array  # A block's scores, and then room for its rows.
    tally: Array  # [reply code or score]: all zero between uses.
    spare: Array
    replies: Array  # One guess's codes for the members of a set.
    waiting: Array  # A bitset of the places in a small set that have yet to be grouped.
    key: Array
    class_weights: Array  # Of one set, the heaviest first.
    merged_weights: Array
    class_totals: Array  # [class]: all zero between uses.
    nogoods: Nogoods
    sieve: Sieve
    whole: ByteTable
    local: ByteTable  # For the sets whose secrets all have rows in it.
    by_conditions: ByteTable
    lane_meets: Array  # `Legality.meets` for its lanes. It is empty if there is no such table.
    legal_lanes: Array
    counts: Array  # See `COUNTS`.
    off: int  # The speed-ups that are switched off.


class Search(NamedTuple):
    """Everything that one thread needs. Only `work` is its own."""

    table: Table
    legality: Legality
    costs: Costs
    memo: Memo
    work: Workspace
    symmetries: Array  # [symmetry, guess]: permutations that fix the starting position.
    signal: Array


def longest_key(table: Table, legality: Legality, levels: int) -> int:
    """The most words that a position's memo key can take."""
    return 3 + len(table.guess_of) // 16 + _most_conditions(legality, levels)


def new_workspace(table: Table, legality: Legality, levels: int, symmetries: int) -> Workspace:
    """Memory for a search `levels` deep. Rows that it never reaches are never paged in."""
    guesses, secrets = table.codes.shape
    whole, blocks = whole_table(table), len(table.block_scores)
    work = Workspace(
        frames=np.zeros(levels, FRAME),
        secrets=np.empty((levels, secrets), np.uint16),
        parts=np.empty((levels, table.branching + 1), PART),
        guesses=np.empty((levels, guesses), np.int64),
        allowed=np.empty((levels, blocks), np.int64),
        alive=np.empty((levels, blocks), np.int64),
        conditions=np.empty((levels, _most_conditions(legality, levels)), np.int32),
        symmetries=np.empty((levels, symmetries), np.int32),
        bonus=aligned_bytes(table.stride),
        lanes=aligned_bytes(WIDTH * (WIDTH + 8)),
        tally=np.zeros(table.branching + 4, np.int32),
        spare=np.empty(max(guesses, secrets), np.int64),
        replies=np.empty(secrets, np.uint16),
        waiting=np.empty(WIDTH, np.int64),
        key=np.empty(longest_key(table, legality, levels), np.uint32),
        class_weights=np.empty(secrets, np.int64),
        merged_weights=np.empty(secrets, np.int64),
        class_totals=np.zeros(secrets, np.int64),
        whole=whole,
        local=whole._replace(row_starts=np.full(secrets, -1)),
        by_conditions=whole,
        lane_meets=np.empty((0, blocks), np.int64),
        legal_lanes=np.empty(blocks, np.int64),
        counts=np.zeros(len(COUNTS), np.int64),
        off=SWITCHED_OFF,
        nogoods=_new_nogoods(secrets, blocks),
        sieve=_new_sieve(table, legality),
    )
    if table.ending == IDENTIFY:
        work.bonus[:] = 2
    work.secrets[0] = np.arange(secrets)
    work.allowed[0] = legality.meets[0]
    work.symmetries[0] = np.arange(symmetries)
    work.frames[0]["size"] = secrets
    return work


def _new_sieve(table: Table, legality: Legality) -> Sieve:
    """It has no depths unless replies are few, and a part's guesses and scores are the whole's."""
    is_fit = table.block_scores[0] <= WINDOW and table.ending != IDENTIFY and legality.kind == FREE
    depths, blocks = SIEVE_DEPTHS if is_fit else 0, len(table.codes) // WIDTH // SIEVE_SHARE
    size = min(SIEVE_BYTES, blocks * len(table.guess_of) * (WINDOW + 1) // 8 * WIDTH)
    return Sieve(
        scores=np.empty((depths, table.stride), np.uint8),
        guesses=np.empty((depths, blocks, WIDTH), np.uint32),
        ceilings=np.empty((depths, blocks + 1), np.int64),
        places=np.empty((depths, len(table.guess_of)), np.uint32),
        rows=aligned_bytes(depths * size).reshape(depths, size),
    )


def _new_nogoods(secrets: int, blocks: int) -> Nogoods:
    rows = 1 + min(MAX_NOGOODS, 16 * secrets, NOGOOD_WORDS // blocks)
    return Nogoods(
        known=np.zeros(2, np.int64),
        secrets=np.zeros((2, rows, NOGOOD_SIZE), np.uint16),
        sizes=np.zeros((2, rows), np.uint8),
        blind=np.empty((2, rows, blocks), np.int64),
        newest=np.zeros((2, secrets), np.uint16),
        older=np.zeros((2, rows), np.uint16),
        net_work=np.zeros(1, np.int64),
        inside=np.zeros(secrets, np.uint8),
        used=np.zeros(secrets, np.uint8),
        alive=np.empty(blocks, np.int64),
        draft=np.empty(secrets, np.uint16),
        grouped=np.empty(secrets, np.uint16),
        trial=np.empty(secrets, np.uint16),
        core=np.empty(secrets, np.uint16),
    )


def _most_conditions(legality: Legality, levels: int) -> int:
    return int(min(len(legality.meets), levels * legality.conditions.shape[1]))
