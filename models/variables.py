"""The CP-SAT model and variables that a user writes constraints with."""

from dataclasses import dataclass, field
from typing import TypeVar

from ortools.sat.python.cp_model import CpModel, IntVar

from lexact.models.slots import Cell, Slot

Key = TypeVar("Key")


@dataclass
class Variables:
    """`cp` holds only what the user added. A search copies it and adds the declared rules."""

    cp: CpModel = field(default_factory=CpModel)
    words: dict[Slot, IntVar] = field(default_factory=dict)
    letters: dict[Cell, IntVar] = field(default_factory=dict)
    used_words: dict[int, IntVar] = field(default_factory=dict)
    used_letters: dict[int, IntVar] = field(default_factory=dict)

    def get(self, made: dict[Key, IntVar], key: Key, values: int) -> IntVar:
        """The variable for `key`, which is made on first use."""
        if key not in made:
            made[key] = self.cp.new_int_var(0, values - 1, str(key))
        return made[key]

    @property
    def count(self) -> int:
        return len(self.cp.proto.variables)

    @property
    def follow_from_words(self) -> bool:
        """Whether the user has made no variables beyond those that the words determine."""
        places = len(self.words) + len(self.letters)
        return self.count == places + len(self.used_words) + len(self.used_letters)
