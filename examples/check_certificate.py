"""A second checker, which follows docs/reference/certificates.md and imports no Lexact.

    python examples/check_certificate.py CERTIFICATE

It is plain Python with no shortcut, so it suits games of up to a few hundred guesses.
"""

import hashlib
import heapq
import json
import lzma
import math
import struct
import sys
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

import regex

INFINITE = 2**61
OPENING, GUESSES, SYMMETRY, NOGOODS = range(4)


class Invalid(Exception):
    """The certificate does not prove its statement."""


def require(condition, reason):
    if not condition:
        raise Invalid(reason)


# The file


def read(path):
    """The header, with the arrays and the version put into it."""
    first_line, _, packed = Path(path).read_bytes().partition(b"\n")
    version = {b"lexact-certificate 1": 1, b"lexact-certificate 2": 2}.get(first_line)
    require(version, "not a certificate of version 1 or 2")
    stream = lzma.LZMADecompressor(lzma.FORMAT_XZ, 80 << 20)

    def take(layout, count):
        nonlocal rest
        size = struct.calcsize(layout) * count
        require(size <= len(rest), "the proof is shorter than the header says")
        taken, rest = rest[:size], rest[size:]
        return [row if len(row) > 1 else row[0] for row in struct.iter_unpack(layout, taken)]

    try:
        text, line_feed, rest = stream.decompress(packed, 128 << 20).partition(b"\n")
        require(stream.eof and not stream.unused_data, "the stream is cut short or too long")
        require(line_feed and len(text) <= 8 << 20, "the header is too long")
        header = json.loads(text.decode())
        header = from_version_1(**header) if version == 1 else header
    except (lzma.LZMAError, ValueError, RecursionError, LookupError, TypeError) as error:
        raise Invalid("the file is damaged") from error
    check_form(header)
    for proof in header["proofs"]:
        if version == 1:
            proof["claims"] = [(SYMMETRY, *row) for row in take("<iiiq", proof["claims"] - 1)]
        else:
            columns = [take(f"<{kind}", proof["claims"]) for kind in "Biiiq"]
            proof["claims"] = list(zip(*columns, strict=True))
        proof["uses"] = take("<ii", proof["uses"])
    return header | {"images": take("<H", (len(rest) + 1) // 2), "version": version}


def from_version_1(secrets, moves, witness, opener, objective, value, claims, uses, **same):
    texts = dict(enumerate(same["guesses"]))
    proof = {"cap": None, "multipliers": [] if objective == "worst" else [1], "nogoods": []}
    return dict(
        secrets=[texts[place] for place in secrets],
        moves=[texts[place] for place in moves],
        witness=texts[witness],
        opening=[] if opener is None else [texts[opener]],
        objectives=[objective],
        values=None if value is None else [value],
        ending="equality",
        proofs=[proof | {"claims": claims + 1, "uses": uses}],
        **same,
    )


def check_form(header):
    def whole(x):
        return type(x) is int and 0 <= x < 2**4096

    def each(test, x):
        return type(x) is list and all(map(test, x))

    def distinct(x):
        return each(lambda text: type(text) is str, x) and 0 < len({*x}) == len(x)

    def guesses(x):
        return each(header["guesses"].__contains__, x)

    def one_for_each(others, x):
        return each(whole, x) and len(x) == len(others)

    def fields(x, tests):
        require(type(x) is dict and x.keys() == tests.keys(), "the header has the wrong fields")
        for name, test in tests.items():
            require(test(x[name]), f"the header's {name} is malformed")
        return True

    objective = regex.compile("total|worst|within:[1-9][0-9]{0,2}").fullmatch
    proof = {
        "cap": lambda x: x is None or (whole(x) and x < 2**30),
        "multipliers": lambda x: one_for_each({*header["objectives"]} - {"worst"}, x),
        "nogoods": lambda x: each(lambda row: each(whole, row) and len(row) > 1, x),
        "claims": lambda x: whole(x) and x > 0,
        "uses": whole,
    }
    statement = {
        "feedback": lambda x: x in ("colours", "pegs", "places", "custom"),
        "ending": lambda x: x in ("equality", "wins", "identify"),
        "guesses": distinct,
        "secrets": lambda x: distinct(x) and (header["ending"] != "equality" or guesses(x)),
        "weights": lambda x: x is None or one_for_each(header["secrets"], x),
        "weight_scale": lambda x: whole(x) and (x == 1 or (x > 1 and header["weights"])),
        "mode": lambda x: x in ("normal", "hard", "strict"),
        "max_guesses": lambda x: x is None or (whole(x) and x > 0),
        "moves": guesses,
        "witness": lambda x: x in header["secrets"] + header["guesses"],
        "opening": guesses,
        "objectives": lambda x: distinct(x) and each(objective, x),
        "values": lambda x: x is None or one_for_each(header["objectives"], x),
        "strategy": lambda x: each(whole, x),
        "proofs": lambda x: each(lambda one: fields(one, proof), x),
    }
    fields(header, statement)


# The game


class Rules:
    """The rules over texts. A game with functions of its own gives them."""

    def __init__(self, header, reply=None, allows=None, wins=None, label=None):
        self.header, self.allows, self.label = header, allows, label or str
        finals = str.maketrans("ςךםןףץ", "σכמנפצ") if header["version"] > 1 else {}
        self.graphemes = cache(lambda text: regex.findall(r"\X", text.translate(finals)))
        self.reply, self.wins = reply or self.built_in_reply(), wins
        require(bool(wins) == (header["ending"] == "wins"), "the game has another ending")
        if not wins:
            self.wins = lambda guess, secret: header["ending"] == "equality" and guess == secret

    def built_in_reply(self):
        header, feedback = self.header, self.header["feedback"]
        require(feedback != "custom", "the game has rules of its own")
        require(header["mode"] != "hard" or feedback == "colours", "hard mode needs colours")
        letters = self.graphemes if feedback == "colours" else str
        lengths = {len(letters(text)) for text in header["guesses"] + header["secrets"]}
        require(len(lengths) == 1 and 1 <= min(lengths) <= 32, "the texts have no one length")

        def reply(guess, secret):
            pairs = list(zip(letters(guess), letters(secret), strict=True))
            spare, tiles = Counter(hidden for played, hidden in pairs if played != hidden), ""
            for played, hidden in pairs:
                tiles += "g" if played == hidden else "y" if spare[played] > 0 else "b"
                spare[played] -= played != hidden
            if feedback == "pegs":
                return tiles.count("g"), tiles.count("y")
            return tiles.replace("y", "b") if feedback == "places" else tiles

        return reply

    def keeps(self, other, guess, answer):
        """Whether a move leaves another guess legal."""
        if self.header["mode"] == "hard":
            require(regex.fullmatch("[gyb]+", str(answer)), "hard mode needs colours")
            row = list(zip(self.graphemes(guess), answer, self.graphemes(other), strict=True))
            revealed = Counter(played for played, tile, _ in row if tile != "b")
            keeps_greens = all(played == new for played, tile, new in row if tile == "g")
            if not (keeps_greens and revealed <= Counter(self.graphemes(other))):
                return False
        fits = self.header["mode"] != "strict" or self.reply(guess, other) == answer
        return fits and (self.allows is None or self.allows(other, guess, answer))


class State(NamedTuple):
    depth: int
    legal: frozenset
    candidates: frozenset


class Game:
    """The game from the start on. Guesses and candidates are the file's numbers for them."""

    def __init__(self, header, rules):
        legal, fitting = header["guesses"], [header["secrets"], header["guesses"]]
        fitting[1] = [] if header["witness"] in header["secrets"] else fitting[1]
        for guess in header["moves"]:
            require(guess in legal, "a move is not legal")
            answer = rules.reply(guess, header["witness"])
            legal = [other for other in legal if rules.keeps(other, guess, answer)]
            for texts in range(2):
                unwon = (text for text in fitting[texts] if not rules.wins(guess, text))
                fitting[texts] = [text for text in unwon if rules.reply(guess, text) == answer]
        texts, self.ending = fitting[0] or fitting[1], header["ending"]
        require(texts, "no candidate is left")
        require({*header["opening"]} <= {*legal}, "the opening is not legal")
        self.opening = [legal.index(text) for text in header["opening"]]
        self.cap = (header["max_guesses"] or math.inf) - len(header["moves"])
        is_banned = self.ending == "equality" and not {*texts} <= {*legal}
        self.is_lost = self.cap <= 0 or not legal or is_banned
        numbered = legal if self.ending == "equality" and not is_banned else texts
        left = set(texts)
        text_of = {number: text for number, text in enumerate(numbered) if text in left}
        listed = header["weights"] or [1] * len(header["secrets"])
        weight_of = dict(zip(header["secrets"], listed, strict=True)) if fitting[0] else {}
        self.weights = {n: weight_of.get(t, header["weight_scale"]) for n, t in text_of.items()}
        self.unit = math.gcd(*self.weights.values()) or 1
        self.start = State(0, frozenset(range(len(legal))), frozenset(self.weights))
        self.reply = cache(lambda guess, secret: rules.reply(legal[guess], text_of[secret]))
        self.wins = cache(lambda guess, secret: rules.wins(legal[guess], text_of[secret]))
        is_plain = header["mode"] == "strict" and self.ending == "equality" and not rules.allows
        is_plain &= len(texts) == len(legal) and len({*self.opening}) == len(self.opening)

        @cache
        def kept(guess, answer):
            numbers = {n for n, text in enumerate(legal) if rules.keeps(text, legal[guess], answer)}
            return numbers - {guess} if is_plain else numbers

        self.kept, self.horizon = kept, math.inf
        self.classes = {n: rules.label(text) for n, text in text_of.items()}
        for guess in self.start.legal if self.ending == "wins" else ():
            joined = {self.classes[n] for n in self.weights if self.wins(guess, n)}
            self.classes |= {n: min(joined) for n, c in self.classes.items() if c in joined}

    def is_over(self, candidates):
        return self.ending == "identify" and len({self.classes[n] for n in candidates}) == 1

    def parts(self, state, guess):
        parts = defaultdict(list)
        for secret in sorted(state.candidates):
            if not self.wins(guess, secret):
                parts[self.reply(guess, secret)].append(secret)
        return parts

    def children(self, state, guess):
        """The states in which the game goes on, in the order of their lowest candidates."""
        depth = min(state.depth + 1, self.horizon)
        return [
            State(depth, state.legal & self.kept(guess, answer), frozenset(part))
            for answer, part in self.parts(state, guess).items()
            if not self.is_over(part)
        ]

    def play(self, state, guesses):
        """How many guesses the strategy takes for each candidate."""
        guess = next(guesses, None)
        require(guess in state.legal and state.depth < self.cap, "the strategy breaks a rule")
        require(self.opening[state.depth :][:1] in ([], [guess]), "the strategy opens otherwise")
        lengths = dict.fromkeys(state.candidates, state.depth + 1)
        for child in self.children(state, guess):
            lengths |= self.play(child, guesses)
        return lengths

    def value(self, objective, lengths):
        if objective == "worst":
            return max(lengths.values())
        if objective == "total":
            return sum(self.weights[secret] * length for secret, length in lengths.items())
        return sum(self.weights[s] for s, length in lengths.items() if length <= int(objective[7:]))

    def cost(self, objective, value):
        if objective == "worst":
            return value
        return (value if objective == "total" else sum(self.weights.values()) - value) // self.unit

    def symmetry(self, image):
        """A checked symmetry: its images of the guesses, and a function that maps states."""
        size = len(self.start.legal)
        guesses, twins = image[:size], image if self.ending == "equality" else image[size:]

        def mapped(state):
            legal = frozenset(guesses[n] for n in state.legal)
            return State(state.depth, legal, frozenset(twins[n] for n in state.candidates))

        require(sorted(guesses) == sorted(self.start.legal), "a symmetry is no permutation")
        require(mapped(self.start) == self.start, "a symmetry changes the candidates")
        weights = {twins[n]: weight for n, weight in self.weights.items()}
        require(weights == self.weights, "a symmetry changes a weight")
        renamed = {(label, self.classes[twins[n]]) for n, label in self.classes.items()}
        require(len(renamed) == len({*self.classes.values()}), "a symmetry changes the classes")
        for guess in self.start.legal:
            own, other = (
                {
                    State(0, frozenset(self.kept(g, answer)), frozenset(part))
                    for answer, part in self.parts(self.start, g).items()
                }
                for g in (guess, guesses[guess])
            )
            require(set(map(mapped, own)) == other, "a symmetry changes a move")
        return guesses, mapped


# A proof


class Proof:
    def __init__(self, game, cap, terms):
        self.game, self.cap = game, math.inf if cap is None else cap
        rounds = {int(o[7:]): multiplier for o, multiplier in terms.items() if o != "total"}
        depths = range(max(rounds, default=-1) + 2)
        self.rates = [terms.get("total", 0) + rounds.get(depth, 0) for depth in depths]
        weight = max(sum(game.weights.values()) // game.unit, 1)
        longest = max(min(self.cap, len(game.weights) + len(game.opening)), 1)
        most = weight * (terms.get("total", 0) * longest + sum(rounds.values()))
        require(most < INFINITE, "the weights are too long")
        game.horizon = max(depths[-1] if cap is None else cap, len(game.opening))
        self.branching = max(len(game.parts(game.start, guess)) for guess in game.start.legal)
        self.scan, self.top = cache(self.scan), cache(self.top)

    def rate(self, depth):
        return self.rates[min(depth, len(self.rates) - 1)]

    def score(self, state, guess):
        """A guess's score, and whether it wins some candidate."""
        parts = self.game.parts(state, guess).values()
        if self.game.ending == "identify":
            return 2 + sum(map(self.game.is_over, parts)) if len(parts) > 1 else 1, False
        wins = sum(map(len, parts)) < len(state.candidates)
        return len(parts) + 2 * wins, wins

    def top(self, state):
        if self.game.ending == "equality" and not state.candidates <= state.legal:
            return 1
        return max((self.score(state, guess)[0] for guess in state.legal), default=1)

    def class_weights(self, state):
        weights = Counter()
        for secret in state.candidates:
            weights[self.game.classes[secret]] += self.game.weights[secret] // self.game.unit
        return sorted(weights.values(), reverse=True)

    def count(self, state, score, wins):
        """The least cost after a guess with this score."""
        weights, cost, finished = self.class_weights(state), 0, 0
        b = min(self.top(state), self.branching)
        n = min(score - 2 * wins, b)
        for k in range(len(weights) + 1):  # The guesses made since the state.
            if state.depth + k >= self.cap:
                break
            cost += self.rate(state.depth + k) * sum(weights[finished:])
            if self.game.ending == "identify":
                finished = self.branching ** (k + 1) if k else score - 2
            else:
                finished += n * b ** (k - 1) if k else wins
            if finished >= len(weights):
                return min(cost, INFINITE)
        return INFINITE

    def huffman(self, state):
        weights, length = self.class_weights(state), 0
        weights = sorted(weights + [0] * ((1 - len(weights)) % (self.branching - 1)))
        while len(weights) > 1:
            merged = sum(heapq.heappop(weights) for _ in range(self.branching))
            heapq.heappush(weights, merged)
            length += merged
        return length * min(self.rates[state.depth :] + self.rates[-1:])

    def scan(self, state):
        top = self.top(state)
        if self.game.is_over(state.candidates):
            return 0
        if top < 2:
            return INFINITE
        if self.game.ending == "identify":
            return min(max(self.count(state, top, False), self.huffman(state)), INFINITE)
        return min(self.count(state, top, wins) for wins in (False, True))

    def check(self, claims, uses, nogoods, symmetries):
        game, states, claimed = self.game, [], defaultdict(int)
        nogoods = [State(depth, game.start.legal, frozenset(rest)) for depth, *rest in nogoods]
        for number, nogood in enumerate(nogoods):
            is_state = nogood.depth <= game.horizon and nogood.candidates <= game.start.candidates
            require(is_state, "a nogood is not proven")
            is_lost = self.scan(nogood) == INFINITE or not self.alive(nogood, nogoods[:number])
            require(is_lost, "a nogood is not proven")
        for rule, parent, guess, witness, bound in claims:
            found = [game.start]
            if states:
                require(0 <= parent < len(states), "a claim has no earlier parent")
                require(guess in states[parent].legal, "a claim follows an illegal guess")
                found = [s for s in game.children(states[parent], guess) if witness in s.candidates]
            require(found and 0 <= bound <= INFINITE, "a claim is malformed")
            suited = [OPENING] if found[0].depth < len(game.opening) else [GUESSES, SYMMETRY]
            require(rule in [*suited, NOGOODS], "a claim's rule does not suit it")
            states += found
            claimed[found[0]] = max(claimed[found[0]], bound)
        require(all(0 <= c < len(states) and 0 <= s < len(symmetries) for c, s in uses), "bad use")

        for number, (state, (rule, *_, bound)) in enumerate(zip(states, claims, strict=True)):
            used = [symmetries[s] for c, s in uses if c == number and rule in (SYMMETRY, NOGOODS)]
            guesses = self.to_try(state, bound, used, nogoods if rule == NOGOODS else [])
            for guess in guesses if self.top(state) > 1 and state.depth < self.cap else ():
                cost = self.rate(state.depth) * sum(self.class_weights(state))
                cost += sum(max(claimed[s], self.scan(s)) for s in game.children(state, guess))
                require(cost >= bound, f"claim {number} is not proven")

    def alive(self, state, nogoods):
        alive = set(self.game.start.legal)
        for nogood in nogoods:
            if nogood.depth <= state.depth + 1 and nogood.candidates <= state.candidates:
                whole = [sorted(nogood.candidates)]
                alive = {g for g in alive if [*self.game.parts(nogood, g).values()] != whole}
        return alive

    def to_try(self, state, bound, symmetries, nogoods):
        alive = self.alive(state, nogoods)
        if not alive:
            return []
        if state.depth < len(self.game.opening):
            return state.legal & {self.game.opening[state.depth]}
        require(all(mapped(state) == state for _, mapped in symmetries), "a state is not fixed")
        if self.scan(state) >= bound:
            return []
        guesses = alive & {*lowest_of_orbits(state.legal, [image for image, _ in symmetries])}
        scores = {guess: self.score(state, guess) for guess in guesses}
        useful = {guess: score for guess, score in scores.items() if score[0] > 1}
        return [guess for guess, score in useful.items() if self.count(state, *score) < bound]


def lowest_of_orbits(guesses, images):
    seen = set()
    for guess in sorted(guesses):
        if guess not in seen:
            yield guess
            found = {guess}
            while found:
                seen |= found
                found = {image[n] for image in images for n in found} - seen


# The whole certificate


def check_goals(header, game, summed):
    """Each kind of strategy that would contradict the statement has to contradict some proof."""
    weight = sum(game.weights.values()) // game.unit
    longest = min(game.cap, len(game.weights) + len(game.opening))
    most = dict.fromkeys(summed, weight) | {"total": weight * longest, "worst": longest}
    rivals = [most] if header["values"] is None else []
    for objective, value in zip(header["objectives"], header["values"] or [], strict=False):
        cost = game.cost(objective, value)
        rivals += [most | {objective: cost - 1}] if cost else []
        most = most | {objective: cost}

    def excludes(proof, rival):
        cost = sum(m * rival[o] for o, m in zip(summed, proof["multipliers"], strict=True))
        is_loose = proof["cap"] is None or proof["cap"] >= rival["worst"]
        return is_loose and cost < proof["claims"][0][-1]

    for rival in rivals:
        require(any(excludes(p, rival) for p in header["proofs"]), "the proofs show too little")


def add_goal_of_version_1(header, game):
    [proof], [objective], cap, bound = header["proofs"], header["objectives"], game.cap, INFINITE
    for value in header["values"] or []:
        cost = game.cost(objective, value)
        cap, bound = (cost - 1, bound) if objective == "worst" else (cap, cost)
    proof["claims"].insert(0, (OPENING if game.opening else SYMMETRY, -1, -1, -1, bound))
    proof["cap"] = cap if cap <= len(game.weights) else None


def check(path, **own_rules):
    """The header of a valid file. `own_rules` are the arguments of `Rules`."""
    header = read(path)
    game, values = Game(header, Rules(header, **own_rules)), header["values"]
    objectives, lengths = header["objectives"], dict.fromkeys(game.weights, 0)
    if game.is_over(game.weights):
        require(values == [game.value(o, lengths) for o in objectives], "the game is over")
        return header
    if game.is_lost:
        require(values is None, "no strategy exists")
        return header
    require(len(game.weights) < 65_535, "the candidates are too many")
    require(sum(game.weights.values()) // game.unit < INFINITE, "the weights are too long")
    if values is not None:
        guesses = iter(header["strategy"])
        lengths = game.play(game.start, guesses)
        require(next(guesses, None) is None, "the strategy is too long")
        require(values == [game.value(o, lengths) for o in objectives], "the values are wrong")
    if header["version"] == 1:
        add_goal_of_version_1(header, game)
    summed, images = [o for o in objectives if o != "worst"], header["images"]
    check_goals(header, game, summed)
    size = len(game.start.legal) + len(game.weights) * (game.ending != "equality")
    require(len(images) % size == 0, "a symmetry is cut short")
    symmetries = [game.symmetry(images[i : i + size]) for i in range(0, len(images), size)]
    for one in header["proofs"]:
        proof = Proof(game, one["cap"], dict(zip(summed, one["multipliers"], strict=True)))
        proof.check(one["claims"], one["uses"], one["nogoods"], symmetries)
    return header


def describe(header):
    """Every field that the verdict depends on, with the lists as counts and fingerprints."""

    def listing(lines):
        data = "".join(f"{line}\n" for line in sorted(lines)).encode(errors="surrogatepass")
        return f"{len(lines)}, fingerprint {hashlib.sha256(data).hexdigest()[:12]}"

    names = ["version", "objectives", "feedback", "ending", "mode", "max_guesses", "opening"]
    names += ["moves", "witness"] * bool(header["moves"])
    facts = {name: json.dumps(header[name]) for name in names}
    facts |= {name: listing(header[name]) for name in ("secrets", "guesses")}
    if header["weights"]:
        pairs = map("{} {}".format, header["secrets"], header["weights"])
        facts |= {"weights": listing([*pairs]), "weight_scale": header["weight_scale"]}
    values = " and then ".join(map(str, header["values"] or []))
    verdict = f"the optimum is {values}" if values else "no strategy exists"
    return "\n".join([f"Valid: {verdict}.", *(f"{name}: {fact}" for name, fact in facts.items())])


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    try:
        print(describe(check(sys.argv[1])))
    except Invalid as fault:
        sys.exit(f"Not valid: {fault}.")
    except OSError as error:
        sys.exit(f"Cannot read {sys.argv[1]}: {error.strerror}.")
