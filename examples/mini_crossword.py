"""Fill a small crossword. `#` is a black square, `.` an open one, and a letter is given."""

import re

from lexact.models import WordModel

GRID = (
    "#....",
    ".....",
    "exact",
    ".....",
    "....#",
)

across = [[(r, c) for c in range(len(GRID[0]))] for r in range(len(GRID))]
down = list(zip(*across, strict=True))

model = WordModel("english")
slots, cells = [], {}
for line in across + down:
    # Each run of two or more white squares holds a word.
    for run in re.finditer("[^#]{2,}", "".join(GRID[r][c] for r, c in line)):
        slot = model.slot(len(run[0]))
        model.fix(slot, run[0])
        slots.append(slot)
        # A square that already has a cell is a crossing.
        for square, cell in zip(line[run.start() : run.end()], slot, strict=True):
            model.cross(cells.setdefault(square, cell), cell)
model.distinct_words(slots)

solution = model.solve().solution
if solution is None:
    raise SystemExit("No words fill this grid.")
for line in across:
    print(*(solution[cells[square]] if square in cells else "#" for square in line))
print(f"One of {model.count().count:,} fills.")
