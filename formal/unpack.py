"""Check a certificate with the proved checker, which `make formal` builds.

    formal/check FILE

The exit status is 0 if it is valid, 1 if it is not, 2 if the checker does not cover its kind of
game, and 3 if the check could not be run.
"""

import hashlib
import json
import os
import runpy
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import regex

HERE = Path(__file__).resolve().parent
PROGRAM = HERE / ".lake" / "build" / "bin" / "checker"
PLAIN = runpy.run_path(str(HERE.parent / "examples" / "check_certificate.py"))
Invalid, require, INFINITE = PLAIN["Invalid"], PLAIN["require"], PLAIN["INFINITE"]

VALID, INVALID, NOT_COVERED, NOT_RUN = range(4)
MOST_PAIRS = 10**9  # The table takes five bytes for each guess and secret while it is made.
MOST_WORKERS = 8  # Each has a memo of its own.
# Some builds of Lean allocate through glibc, whose quick lists are short unless it is told.
ALLOCATOR = {"GLIBC_TUNABLES": "glibc.malloc.tcache_count=60000"}

Header = dict[str, Any]
Line = tuple[str, list[int]]


class NotCovered(Exception):
    """The theorem says nothing about this kind of certificate."""


def letters_of(header: Header, text: str) -> tuple[str, ...]:
    if header["feedback"] != "colours":
        return tuple(text)
    finals = str.maketrans("ςךםןףץ", "σכמנפצ") if header["version"] > 1 else {}
    return tuple(regex.findall(r"\X", text.translate(finals)))


def require_covered(header: Header) -> None:
    guesses, weights, proofs = header["guesses"], header["weights"] or [1], header["proofs"]
    cap = header["max_guesses"] or INFINITE
    longest = len(header["secrets"]) + len(header["opening"])
    # Without a cap, only an opening that some replies ban can make a game impossible.
    may_be_stuck = header["mode"] != "normal" and len(header["opening"]) > 1 and cap >= 2**30
    gaps = {
        "rules of its own": header["feedback"] == "custom",
        "another ending than equality": header["ending"] != "equality",
        "another objective than total": header["objectives"] != ["total"],
        "weights that differ, or are zero": len({*weights}) > 1 or not weights[0],
        "moves that are already played": header["moves"],
        "two words with the same letters": len({letters_of(header, text) for text in guesses})
        < len(guesses),
        "over a billion pairs of a guess and a secret": len(guesses) * len(header["secrets"])
        > MOST_PAIRS,
        "an opening that is said to get stuck": may_be_stuck and header["values"] is None,
        "several proofs": len(proofs) > 1,
        "a multiplier other than 1": any(proof["multipliers"] != [1] for proof in proofs),
        "a proof under a tighter cap than the game's": any(
            longest <= proof["cap"] < cap for proof in proofs if proof["cap"]
        ),
    }
    for gap, is_there in gaps.items():
        if is_there:
            raise NotCovered(gap)


def total_of(header: Header) -> int | None:
    """The stated total with every weight 1."""
    if header["values"] is None:
        return None
    total, rest = divmod(header["values"][0], (header["weights"] or [1])[0])
    require(not rest, "the value is no multiple of the weight")
    return int(total)


def statement_lines(header: Header) -> Iterator[Line]:
    """The game and its answer. These lines are trusted to say what the file does."""
    require(header["mode"] != "hard" or header["feedback"] == "colours", "hard mode needs colours")
    alphabet: dict[str, int] = {}
    words = {
        text: [alphabet.setdefault(letter, len(alphabet)) for letter in letters_of(header, text)]
        for text in header["guesses"]
    }
    lengths, secrets = {*map(len, words.values())}, {*header["secrets"]}
    require(len(lengths) == 1 and 1 <= min(lengths) <= 32, "the texts have no one length")
    yield header["feedback"], []
    yield header["mode"], []
    yield from (("guess", word) for word in words.values())
    yield from (("secret", word) for text, word in words.items() if text in secrets)
    yield from (("opening", words[text]) for text in header["opening"])
    if header["max_guesses"]:
        yield "cap", [header["max_guesses"]]
    if (total := total_of(header)) is not None:
        yield "total", [total]
        yield "strategy", header["strategy"]


def proof_lines(header: Header) -> Iterator[Line]:
    """The proof. The theorem holds whatever these lines say."""
    require(header["proofs"], "there is no proof")
    [proof], images, size = header["proofs"], header["images"], len(header["guesses"])
    cap, claims, uses = proof["cap"], proof["claims"], defaultdict(list)
    if header["version"] == 1:
        cap, total = header["max_guesses"], total_of(header)
        cap = cap if cap and cap <= len(header["secrets"]) else None
        rule = PLAIN["OPENING" if header["opening"] else "SYMMETRY"]
        claims = [(rule, 0, 0, 0, INFINITE if total is None else total), *claims]
    require(len(images) % size == 0, "a symmetry is cut short")
    for claim, symmetry in proof["uses"]:
        is_there = 0 <= claim < len(claims) and 0 <= symmetry < len(images) // size
        require(is_there, "a use names a claim or a symmetry that is not there")
        uses[claim].append(symmetry)
    if cap is not None:
        yield "proof-cap", [cap]
    yield from (("symmetry", images[at : at + size]) for at in range(0, len(images), size))
    yield from (("nogood", nogood) for nogood in proof["nogoods"])
    for number, (rule, *path, bound) in enumerate(claims):
        path = path if number else [0, 0, 0]
        require(min(path) >= 0 and 0 <= bound <= INFINITE, f"claim {number} is out of range")
        yield "claim", [rule, *path, bound, *uses[number]]
    yield "workers", [min(os.cpu_count() or 1, MOST_WORKERS)]


def fingerprint(texts: list[str]) -> str:
    data = "".join(f"{text}\n" for text in sorted(texts)).encode(errors="surrogatepass")
    return hashlib.sha256(data).hexdigest()[:12]


def describe(header: Header) -> Iterator[str]:
    """The rest of the game, after the rules that the program prints."""
    for name in ("secrets", "guesses"):
        yield f"{name.title()}  {len(header[name]):,}, fingerprint {fingerprint(header[name])}"
    if header["opening"]:
        yield f"Opening  {', '.join(map(json.dumps, header['opening']))}"
    if header["weights"]:
        yield f"Weights  all {header['weights'][0]}/{header['weight_scale']}, counted as 1 above"
    if header["version"] == 1 and regex.search("[ςךםןףץ]", "".join(header["guesses"])):
        yield "Letters  final forms as letters of their own"


def check(path: str) -> tuple[int, str]:
    """The exit status, and what to print."""
    try:
        header = PLAIN["read"](path)
        require_covered(header)
        lines = [*statement_lines(header), *proof_lines(header)]
        text = "".join(" ".join([name, *map(str, numbers)]) + "\n" for name, numbers in lines)
        settings = ALLOCATOR | os.environ
        done = subprocess.run([PROGRAM], input=text, capture_output=True, text=True, env=settings)
    except Invalid as fault:
        return INVALID, f"Not valid: {fault}."
    except NotCovered as gap:
        return NOT_COVERED, f"Not covered: it has {gap}. `lexact verify` can check it."
    except OSError as error:
        advice = "" if PROGRAM.exists() else " `make formal` builds the checker."
        return NOT_RUN, f"Cannot open {error.filename}: {error.strerror}.{advice}"
    if done.returncode == VALID:
        return VALID, done.stdout + "\n".join(describe(header))
    if done.returncode == INVALID and done.stdout:
        return INVALID, done.stdout.strip()
    return NOT_RUN, f"The checker stopped with status {done.returncode}. {done.stderr}".strip()


if __name__ == "__main__":
    status, message = check(sys.argv[1]) if len(sys.argv) == 2 else (NOT_RUN, __doc__.strip())
    print(message, file=sys.stderr if status == NOT_RUN else sys.stdout)
    sys.exit(status)
