"""The vector scan and the memo against plain twins."""

import os
import subprocess
import sys

import numpy as np
import pytest
from small_games import matrix_game

from lexact.optimal import Position
from lexact.optimal.search.compiled import CompiledEngine
from lexact.optimal.search.kernel.memo import Known, new_memo, recall, remember
from lexact.optimal.search.kernel.scan import best_score, has_perfect_member
from lexact.optimal.search.kernel.shortlist import list_scoring
from lexact.optimal.tables.byte_tables import local_table
from lexact.support.jit import uncached
from lexact.support.progress import silent

# Numba's cache would miss edits to the code under test, which is in another folder.


@uncached
def scan_both_ways(search, byte_table, members, allowed, need):
    best, splitter = best_score(search.table, byte_table, search.work, members, allowed)
    list_scoring(search, 0, need)
    return best, splitter, search.work.frames[0].guess_count


@uncached
def store_then_recall(memo, key, bound):
    if bound:
        remember(memo, key, Known(bound, False, 1, 0))
    return recall(memo, key).bound


@pytest.mark.parametrize("replies", [3, 13, 14, 15, 20, 22, 23, 28, 29, 60, 240, 275, 300, 5000])
def test_scores_match_numpy(replies):
    rng = np.random.default_rng(replies)
    raw = (rng.random((750, 700)) ** 2 * rng.integers(1, replies + 1, (750, 1))).astype(int)
    game = matrix_game(raw)
    engine = CompiledEngine(Position.of(game), 1, None, silent)
    indexed, table, allowed = engine.indexed, engine.table, engine.legality.meets[0]
    assert table.wide == (replies >= 300)
    search = engine.search_at(engine.goal((0,)), (), 0)  # No guess is too uneven for this goal.
    work = search.work
    for size in (1, 2, 3, 4, 5, 8, 9, 11, 23, 36, 37, 64, 255, 256, 300, 700):
        members = np.sort(rng.choice(700, size, replace=False)).astype(np.uint16)
        scores = [
            len(set(raw[guess, members[members != guess]])) + 2 * (guess in members)
            for guess in indexed.guesses
        ]
        need = max(int(np.median(scores)), 1)
        expected = [score << 32 | guess for guess, score in enumerate(scores) if score >= need]
        around = np.union1d(members, members[:5] // 2)
        for byte_table in [work.whole, *([local_table(table, around)] if size < 350 else [])]:
            work.secrets[0, :size], work.frames[0]["size"] = members, size
            local = search._replace(work=work._replace(local=byte_table))
            best, splitter, count = scan_both_ways(local, byte_table, members, allowed, need)
            assert best == scores[splitter] == max(scores)
            assert sorted(work.spare[:count].tolist()) == sorted(expected)


@uncached
def is_split_by_a_member(search, members):
    return has_perfect_member(search.table, members)


def test_perfect_members_are_found():
    rng = np.random.default_rng(0)
    game = matrix_game(rng.integers(9, size=(60, 60)))
    engine = CompiledEngine(Position.of(game), 1, None, silent)
    search, table, found = engine.search_at(engine.goal(), (), 0), engine.table, []
    for size in rng.integers(1, 11, 300):
        members = np.sort(rng.choice(60, size, replace=False)).astype(np.uint16)
        rows = table.codes[np.ix_(table.guess_of[members], members)]
        found.append(is_split_by_a_member(search, members))
        assert found[-1] == any(len(set(row)) == size for row in rows)
    assert 50 < sum(found) < 250


def test_a_full_memo_forgets_but_never_lies():
    memo, rng = new_memo(4096, longest_key=6, threads=1), np.random.default_rng(0)
    keys = [np.array([n % 7] * (n % 5) + [n], np.uint32) for n in range(1, 400)]
    for key in keys:
        assert store_then_recall(memo, key, int(key[-1]) << 33) == int(key[-1]) << 33
    found = [store_then_recall(memo, keys[i], 0) in (0, i + 1 << 33) for i in rng.permutation(399)]
    assert all(found)
    assert 0 < sum(store_then_recall(memo, key, 0) > 0 for key in keys) < len(keys)


@pytest.mark.slow
def test_a_processor_without_wide_vectors(tmp_path):
    code = "from lexact.optimal import *; print(solve(wordle(), opener='salet').value)"
    environment = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": str(tmp_path)}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment) == b"7920\n"
