"""Words made of one bag of tiles, as in anagrams.

Words with the same letters form one class, and classes are sorted by their rarest letter. A node
lists the classes that still fit, from its own on, so each multiset is found once. It tries only
those that do not pass over more tiles than may stay unused. A blank is spent only
on a letter whose own tiles have run out, which loses no solution.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexact.support.jit import inlined, kernel

from ..lexicon import Array
from ..problem.tile_bag import TileBag
from ..steps import Step, Steps
from .bits import BLOCK, INDEX, MAX_ROWS

EFFORT = 1 << 23  # The classes that one call looks at: some hundredths of a second.
NO_CLASS = -1


class Classes(NamedTuple):
    """Letter counts are fields of 64-bit lanes. Above each field is a guard bit, which a
    subtraction clears exactly when it takes more tiles than are left.
    """

    counts: Array  # [lane, class]
    lengths: Array
    rarest: Array  # The class's rarest letter.
    guards: Array  # By lane.
    lane: Array  # By letter, rarest first,
    shift: Array
    field: Array  # and the mask of its field, before the shift.
    spare: int
    blanks: int


class Stack(NamedTuple):
    """The search, by depth. `top[0]` is the current depth, and -1 at the end."""

    top: Array
    tiles: Array  # [depth, lane]: what is left, with the guards set.
    blanks: Array  # How many blanks are left,
    left: Array  # and how many tiles, with those.
    lists: Array
    sizes: Array
    tried: Array  # How many of the list have had their turn.
    last_letter: Array  # No class whose rarest letter comes later can be the next word.
    reach: Array  # Scratch, by lane: a field is not zero if some listed class has its letter.


def use_tiles(bag: TileBag, fewest: bool) -> Steps:
    """Every solution. If `fewest`, only those that may have fewer words than all before."""
    if bag.spare < 0:
        return
    classes, tiles, members = _classes(bag)
    total, longest = bag.size, int(classes.lengths.max())
    most = min(len(bag.problem.slots), total // int(classes.lengths.min()))
    stack = _root(classes, tiles, total, most)
    found, bound = np.empty((MAX_ROWS, most), np.int64), (bag.spare - total) // longest
    if total <= bag.spare:
        yield Step(bag.arrange(np.empty((1, 0), np.int64)))
    while stack.top[0] >= 0:
        count = _search(classes, stack, found, most, longest, 1 if fewest else MAX_ROWS)
        done = int(stack.tried[0]), int(np.searchsorted(classes.rarest, stack.last_letter[0] + 1))
        for rows in map(bag.arrange, members.expand(found[:count], bag.distinct)):
            if fewest and len(rows):
                most = int(np.count_nonzero(found[0] != NO_CLASS)) - 1
            yield Step(rows, *done, bound=bound if fewest else None)


class Members(NamedTuple):
    """The words of each class. The last class, `NO_CLASS`, has only the empty word."""

    words: Array
    starts: Array
    sizes: Array

    def expand(self, rows: Array, distinct: bool, column: int = 0) -> Iterator[Array]:
        """The multisets of words that rows of classes stand for, in at least one batch.

        Before `column`, the rows already hold places in `words`.
        """
        if column == rows.shape[1] or not len(rows):
            yield self.words[rows]
            return
        first = self.starts[rows[:, column]]
        end = first + self.sizes[rows[:, column]]
        if column:  # Words of one class are in order, so that no multiset comes twice.
            before = rows[:, column - 1]
            repeat = (first <= before) & (before < end) & (rows[:, column] != NO_CLASS)
            first = np.where(repeat, before + distinct, first)
        sizes = end - first
        rows = np.repeat(rows, sizes, axis=0)
        rows[:, column] = np.arange(len(rows)) + np.repeat(end - np.cumsum(sizes), sizes)
        for start in range(0, max(len(rows), 1), MAX_ROWS):
            yield from self.expand(rows[start : start + MAX_ROWS], distinct, column + 1)


def _classes(bag: TileBag) -> tuple[Classes, Array, Members]:
    """The classes, all tiles as lanes, and the classes' words."""
    held = np.flatnonzero(bag.tiles + bag.blanks)
    # The letters that only a blank can be come last, since no word has to cover them.
    held = held[np.lexsort((np.count_nonzero(bag.uses[:, held], axis=0), bag.tiles[held] == 0))]
    uses, tiles = bag.uses[:, held], bag.tiles[held]
    widths = [(count + bag.blanks).bit_length() for count in tiles.tolist()]
    places, bit = [], 0
    for width in widths:
        if bit % BLOCK + width >= BLOCK:  # A field and its guard stay in one lane.
            bit += -bit % BLOCK
        places.append(divmod(bit, BLOCK))
        bit += width + 1
    lane, shift = np.array(places, np.uint64).T.copy()
    field = (np.uint64(1) << np.array(widths, np.uint64)) - np.uint64(1)
    units = np.zeros((lane[-1] + np.uint64(1), len(held)), np.uint64)
    units[lane, np.arange(len(held))] = np.uint64(1) << shift
    counts, guards = units @ uses.T.astype(np.uint64), units @ (field + np.uint64(1))
    lengths, rarest = uses.sum(axis=1), (uses > 0).argmax(axis=1)
    order = np.lexsort((*counts, -lengths, rarest))  # Long words first, for few words early.
    new = np.diff(counts[:, order], axis=1, prepend=np.uint64(0)).any(axis=0)
    starts = np.append(np.flatnonzero(new), len(order))
    first = order[starts[:-1]]
    words = np.append(bag.words[order], bag.problem.lexicon.empty)
    classes = Classes(
        counts.take(first, axis=1),
        lengths[first],
        rarest[first],
        guards,
        lane,
        shift,
        field,
        bag.spare,
        bag.blanks,
    )
    members = Members(words, starts, np.diff(starts, append=len(words)))
    return classes, units @ tiles.astype(np.uint64) | guards, members


def _root(classes: Classes, tiles: Array, total: int, most: int) -> Stack:
    top, blanks, left, sizes, tried, last_letter = np.zeros((6, most + 2), np.int64)
    lists = np.empty((most + 2, len(classes.lengths)), INDEX)
    by_depth, blanks[0] = np.tile(tiles, (most + 2, 1)), classes.blanks
    stack = Stack(top, by_depth, blanks, left, lists, sizes, tried, last_letter, tiles.copy())
    lists[0], sizes[0], left[0] = np.arange(lists.shape[1]), lists.shape[1], total
    _enter.py_func(classes, stack, 0)  # type: ignore[attr-defined]
    return stack


@inlined
def _enter(classes: Classes, stack: Stack, depth: int) -> bool:
    """Start on a node. False if too many of its tiles are in none of its classes."""
    passed = stranded = 0
    for letter in range(len(classes.lane)):
        lane, shift, field = classes.lane[letter], classes.shift[letter], classes.field[letter]
        if passed <= classes.spare:  # Later classes have no letter before their own rarest.
            stack.last_letter[depth] = letter
        tiles = int(np.int64((stack.tiles[depth, lane] >> shift) & field))
        passed += tiles
        stranded += 0 if (stack.reach[lane] >> shift) & field else tiles
    stack.tried[depth] = 0
    return stranded <= classes.spare


@inlined
def _lacking(classes: Classes, stack: Stack, depth: int, listed: int, letter: int) -> int:
    """How many more of a letter a class has than there are tiles of it left."""
    lane, shift, field = classes.lane[letter], classes.shift[letter], classes.field[letter]
    wanted = np.int64((classes.counts[lane, listed] >> shift) & field)
    return max(int(wanted - np.int64((stack.tiles[depth, lane] >> shift) & field)), 0)


@inlined
def _take(classes: Classes, stack: Stack, depth: int, chosen: int) -> None:
    """Hand the next depth the tiles that a class leaves."""
    stack.blanks[depth + 1] = stack.blanks[depth]
    for lane in range(len(classes.guards)):
        stack.tiles[depth + 1, lane] = stack.tiles[depth, lane] - classes.counts[lane, chosen]
    for letter in range(len(classes.lane) if stack.blanks[depth] else 0):
        lacking = _lacking(classes, stack, depth, chosen, letter)
        stack.tiles[depth + 1, classes.lane[letter]] += np.uint64(lacking) << classes.shift[letter]
        stack.blanks[depth + 1] -= lacking


@inlined
def _list_fitting(classes: Classes, stack: Stack, depth: int, shortest: int) -> int:
    """Hand the next depth the classes, from the chosen one on, that fit its tiles."""
    source, target = stack.lists[depth], stack.lists[depth + 1]
    first, size = stack.tried[depth] - 1, stack.sizes[depth]
    blanks = stack.blanks[depth + 1]
    if blanks:
        fitting = 0
        for place in range(first, size):
            target[fitting], lacking = source[place], 0
            for letter in range(len(classes.lane)):
                lacking += _lacking(classes, stack, depth + 1, source[place], letter)
            fitting += lacking <= blanks
        size = fitting
    for lane in range(0 if blanks else len(classes.guards)):
        counts, tiles, guards = (
            classes.counts[lane],
            stack.tiles[depth + 1, lane],
            classes.guards[lane],
        )
        kept = np.uint64(0)
        for i in range(np.uint64(first), np.uint64(size)):
            target[kept] = listed = source[i]
            kept += np.uint64((tiles - counts[listed]) & guards == guards)
        source, first, size = target, 0, int(np.int64(kept))
    kept_long = 0
    for i in range(size):
        target[kept_long] = listed = target[i]
        kept_long += classes.lengths[listed] >= shortest
    for lane in range(len(classes.guards)):
        reach = np.uint64(0)
        for i in range(kept_long):
            reach |= classes.counts[lane, target[i]]
        stack.reach[lane] = reach
    stack.sizes[depth + 1] = kept_long
    return kept_long


@kernel
def _search(
    classes: Classes, stack: Stack, found: Array, most: int, longest: int, wanted: int
) -> int:
    """Go on until `wanted` rows of up to `most` words are found, or the effort is spent."""
    depth, count, effort = stack.top[0], 0, 0
    while depth >= 0 and count < wanted and effort < EFFORT:
        place = stack.tried[depth]
        if depth >= most or place == stack.sizes[depth]:
            depth -= 1
            continue
        chosen = stack.lists[depth, place]
        if classes.rarest[chosen] > stack.last_letter[depth]:
            depth -= 1
            continue
        stack.tried[depth] += 1
        effort += 16
        stack.left[depth + 1] = left = stack.left[depth] - classes.lengths[chosen]
        if left <= classes.spare:
            for i in range(found.shape[1]):
                found[count, i] = stack.lists[i, stack.tried[i] - 1] if i <= depth else NO_CLASS
            count += 1
        # What each further word has to use, even if all the others are of the longest.
        shortest = left - classes.spare - (most - depth - 2) * longest
        if depth + 1 < most and left and shortest <= longest:
            _take(classes, stack, depth, chosen)
            effort += stack.sizes[depth] - place
            if _list_fitting(classes, stack, depth, shortest) and _enter(classes, stack, depth + 1):
                depth += 1
    stack.top[0] = depth
    return count
