"""What Wordle's colours tell about a secret, whether or not any list has it."""

from collections import Counter
from collections.abc import Callable, Sequence

from lexact.wordlists import plain_letters

from .colours import colours
from .notation import Move

UNKNOWN = "_"


class Clues:
    """The letters that are `placed`, `barred` from a place, and in the word at `least` so often."""

    def __init__(self, moves: Sequence[Move]) -> None:
        self.moves = moves
        self.placed = [UNKNOWN] * len(moves[0].reply)
        self.barred: list[set[str]] = [set() for _ in self.placed]
        self.least, self.greyed = Counter[str](), set[str]()
        for guess, reply in moves:
            tiles = list(zip(plain_letters(guess), reply, strict=True))
            self.least |= Counter(letter for letter, colour in tiles if colour != "b")
            self.greyed |= {letter for letter, colour in tiles if colour == "b"}
            for place, (letter, colour) in enumerate(tiles):
                if colour == "g":
                    self.placed[place] = letter
                else:
                    self.barred[place].add(letter)
        self.unplaced = self.least - Counter(self.placed)

    def example(self) -> str | None:
        """A spelling that gives every reply, or None if the replies contradict each other.

        It has only the letters that it must have, so if any spelling fits, this one does.
        """
        spellings = {frozenset[int](): self.placed}  # One for each set of places that are filled.
        for letter in self.unplaced.elements():
            spellings = {
                filled | {place}: [*spelling[:place], letter, *spelling[place + 1 :]]
                for filled, spelling in spellings.items()
                for place, barred in enumerate(self.barred)
                if spelling[place] == UNKNOWN and letter not in barred
            }
        for word in map("".join, spellings.values()):
            return word if all(colours(g, word) == reply for g, reply in self.moves) else None
        return None

    def text(self, shown: Callable[[str], str]) -> str:
        """Such as `K A _ _ _; L at 4 or 5; no I S T`."""
        facts = [" ".join(map(shown, self.placed))]
        for letter in sorted(self.least):
            free = [p for p, own in enumerate(self.placed) if own == UNKNOWN]
            places = " or ".join(str(p + 1) for p in free if letter not in self.barred[p])
            if more := self.unplaced[letter]:
                facts.append(f"{' and '.join([shown(letter)] * more)} at {places}")
            if letter in self.greyed:
                facts.append(f"no other {shown(letter)}")
        absent = " ".join(map(shown, sorted(self.greyed - self.least.keys())))
        return "; ".join([*facts, f"no {absent}"] if absent else facts)
