"""A constraint of your own: word squares whose rows have equal sums.

Letters count from a = 1 up to z = 26, and none occurs twice.
"""

from itertools import product

from lexact.models import WordModel

SIZE = 3

model = WordModel("english")
rows, columns = model.slots(SIZE, SIZE), model.slots(SIZE, SIZE)
for r, c in product(range(SIZE), repeat=2):
    model.cross(rows[r][c], columns[c][r])
model.distinct_letters(rows)

# No rule of the model speaks of sums, so these go straight to CP-SAT.
# A letter's variable is its index in `model.alphabet`, which for this list is a to z.
total = model.cp.new_int_var(SIZE, 26 * SIZE, "total")
for row in rows:
    model.cp.add(sum(model.letter_var(cell) + 1 for cell in row) == total)

with model.solutions() as solutions:
    for solution in solutions:
        print(*(solution[row] for row in rows), solution.value(total))
print(f"{solutions.tally.count} squares, found by {solutions.tally.engine}.")
