"""The flags, JSON keys and exit statuses that the latest release's manual shows."""

import json
import re
from pathlib import Path

import pytest

pytestmark = pytest.mark.by_size

FLAGS = json.loads((Path(__file__).parent / "manual.json").read_text("utf-8"))["flags"]
PEGS = "mastermind --pegs 2 --colours 3"
OWN = "--words words.txt"
MODEL = f"{OWN} --engine cp-sat"

# Keys as in `output.md`. A key after a dot is in an object, or in the first object of a list.
GAME = (
    "game mode max_guesses moves ending boards weight_scale weights_rounded secrets guesses lists"
)
RANKING = "ranking.opener ranking.value"
SOLVE = f"""{GAME} status objective opener value bound distribution worst_case mean values opening
    reason statistics.positions statistics.scans statistics.memo_hits statistics.seconds"""
SCORE = f"{GAME} valid reason value values opener worst_case distribution"
VERIFY = "valid reason claim value values objective opener opening moves mode max_guesses"
COMPARE = f"""{GAME} status optimum bound opener distribution objective opening values reason cached
    policies.name policies.value policies.mean policies.gap policies.failures policies.losses
    policies.fault policies.values policies.gaps policies.opener policies.distribution
    policies.worst_case"""
HINT = f"{GAME} status guess value ranking objective values opening remaining candidates"
REVIEW = f"""{GAME} status moves.guess moves.reply moves.best moves.loss moves.value
    moves.best_value moves.remaining moves.certain moves.objective"""
PERMUTATION = "coefficients total unsolved polynomial size strategy"
FAMILY = "strategies looping best_total worst_total best_cubic worst_cubic size family attained_by"
SETS = "solutions count count_expanded status engine reason lists.name lists.size lists.fingerprint"
GRID = """count words score walks board nodes.id nodes.letter rules min_length max_length visits
    lists"""
CHECK = "check.word check.traceable check.walk check.reason check.counts"
WORDS = "name count fingerprint lengths alphabet skipped skipped_by_reason notices words weights"


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    words = ["ask", "pie", "try", "apt", "sir", "key", "cat"]
    Path("words.txt").write_text("".join(f"{w},{n}\n" for n, w in enumerate(words, 1)))


@pytest.mark.parametrize("command", FLAGS)
def test_the_flags(lexact, command):
    text = lexact(command, "--help").out.partition("Options:")[2]
    rows = re.findall(r"^  (?:-\w, )?(--[\w-]+)(?: / (--[\w-]+))?( \S)?", text, re.MULTILINE)
    taken = {flag + "=" * bool(value) for *flags, value in rows for flag in flags}
    assert set(FLAGS[command].split()) - taken == set()


def has(value, path):
    for key in path.split("."):
        value = value[0] if isinstance(value, list) else value
        if key not in value:
            return False
        value = value[key]
    return True


RUNS = {
    f"solve {PEGS}": (0, SOLVE),
    f"solve {PEGS} --max-guesses 1": (0, "status value bound"),
    "solve mastermind --pegs 4 --colours 4 --time-limit 0.001": (3, "status value bound"),
    f"rank {PEGS}": (0, f"{GAME} status objective by {RANKING}"),
    f"rank {PEGS} --by entropy": (0, f"{GAME} by {RANKING}"),
    f"solve {PEGS} --tree tree; score {PEGS} tree": (0, SCORE),
    f"solve {PEGS} --tree tree; score {PEGS} tree --max-guesses 2": (1, SCORE),
    f"solve {PEGS} --certificate proof; verify proof": (0, VERIFY),
    "verify words.txt": (1, VERIFY),
    f"compare {PEGS} --policy minimax": (0, COMPARE),
    f"hint {PEGS} 11:10": (0, HINT),
    f"hint {PEGS} --boards 2": (0, f"{HINT} proven bound"),
    f"review {PEGS} --secret 23 11 23": (0, REVIEW),
    "permutation --size 3": (0, PERMUTATION),
    "permutation --secret 231": (0, f"{PERMUTATION} moves.guess moves.reply solved"),
    "permutation --size 4 --family cyclic": (0, FAMILY),
    f"fill .../.../... {MODEL}": (0, "status grid entries score bound engine reason lists"),
    f"anagram askpie {MODEL}": (0, f"{SETS} complete"),
    f"anagram askpie {MODEL} --fewest": (0, f"{SETS} complete value bound"),
    f"disjoint {MODEL} --count 2 --length 3": (0, f"{SETS} complete"),
    f"disjoint {MODEL} --count 2 --length 3 --best": (0, f"{SETS} value bound"),
    f"square {MODEL} --size 3": (0, f"{SETS} complete"),
    f"grid ca/-t {OWN} --length 3 --all-walks --check cat": (0, f"{GRID} all_walks {CHECK}"),
    f"grid c./.. {OWN} --length 3 --place cat": (0, f"{GRID} status placed free"),
    f"grid ca/-t {OWN} --length 3 --cover": (0, f"{GRID} status bound unreached"),
    "words words.txt --weighted": (0, WORDS),
    "words": (0, "lists"),
}


@pytest.mark.parametrize("commands", RUNS)
def test_the_keys_and_the_exit_status(lexact, commands):
    status, keys = RUNS[commands]
    *_, ran = (lexact(*command.split(), "--json") for command in commands.split(";"))
    assert ran.status == status, ran.err
    assert [key for key in keys.split() if not has(ran.json, key)] == []


@pytest.mark.parametrize(
    "command", ["solve no-such-game", "verify missing.cert", f"solve {PEGS} --tree no/folder"]
)
def test_bad_input_exits_with_2(lexact, command):
    assert lexact(*command.split()).status == 2


def test_ctrl_c_exits_with_130(lexact):
    Path("game.py").write_text("raise KeyboardInterrupt")
    assert lexact("solve", "game.py").status == 130
