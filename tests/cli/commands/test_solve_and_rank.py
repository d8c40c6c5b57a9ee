import shlex
import subprocess
import sys

import pytest

from lexact.optimal import Strategy, wordle

FAMILY = ["batch", "catch", "hatch", "latch", "match", "patch", "watch"]


@pytest.fixture
def family(tmp_path):
    (tmp_path / "family.txt").write_text("\n".join(FAMILY))
    return tmp_path / "family.txt"


def test_solve_reports_the_claim(lexact):
    ran = lexact("solve", "wordle", "--opener", "SALET")
    assert ran.status == 0
    assert ran.out.startswith(
        "SALET: 7,920 guesses (3.4212 a game), proven optimal with this opener."
    )
    assert "█" * 40 in ran.out
    assert "wordle-answers: 2,315, fingerprint" in ran.out


def test_solve_as_json(lexact):
    result = lexact("solve", "wordle", "salet:bbbbb", "--json").json
    assert (result["status"], result["value"], result["bound"]) == ("optimal", 609, 609)
    assert (result["secrets"], result["guesses"], result["opener"]) == (221, 12972, "courd")
    assert sum(turn * n for turn, n in enumerate(result["distribution"], 1)) == 609
    assert result["worst_case"] == len(result["distribution"])


def test_a_cap_that_cannot_be_met(lexact, family):
    ran = lexact("solve", "wordle", "--answers", family, "--json")
    assert (ran.status, ran.json["status"], ran.json["value"]) == (0, "infeasible", None)
    assert lexact("solve", "wordle", "--answers", family, "--max-guesses=none", "--json").json[
        "value"
    ] == sum(range(8))


@pytest.mark.parametrize("format", ["json", "selby", "paths"])
def test_saving_the_tree(lexact, family, tmp_path, format):
    tree = tmp_path / "tree"
    lists = ("--answers", family, "--guesses", "english")
    ran = lexact("solve", "wordle", *lists, "--tree", tree, "--tree-format", format, "--json")
    assert Strategy.load(tree, wordle(FAMILY, "english")).distribution() == ran.json["distribution"]


def test_rank(lexact, tmp_path):
    ran = lexact(
        "rank", "wordle", "--openers", "trace,salet,crate", "--csv", tmp_path / "r", "--json"
    )
    assert [list(row.values()) for row in ran.json["ranking"]] == [
        ["salet", 7920, [7920]],
        ["crate", 7926, [7926]],
        ["trace", 7926, [7926]],
    ]
    assert (tmp_path / "r").read_text() == "opener,value\nsalet,7920\ncrate,7926\ntrace,7926\n"


def test_rank_shows_infeasible_openers(lexact, family):
    assert lexact("rank", "wordle", "--answers", family, "--all").out.count(" infeasible\n") == 7


def test_moves_off_the_answer_list(lexact):
    ran = lexact("solve", "wordle", "cares:bgggg", "--json")
    assert "No listed answer fits" in ran.err
    assert ran.json["status"] == "optimal"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("solve wordle --answers nonesuch", "nonesuch"),
        ("solve wordle --answers {empty}", "no words"),
        ("solve wordle --opener zzzzz", "zzzzz is not an allowed guess"),
        ("solve wordle rigor:ygggg", "rigor:bgggg"),
        ("solve wordle salet", "not a move"),
        ("solve wordle rigor:ggggg", "has won"),
        ("solve wordle --mode hard alley:byybb slows:bbbbb", "not legal after alley:byybb"),
        ("solve wordle --length 6", "--length"),
        ("solve wordle --max-guesses 0", "1 or more"),
        ("solve wordle --threads 0", "threads"),
        ("solve wordle --threads many", "--threads"),
        ("solve wordle --memory 1M", "need a table of"),
        ("solve wordle --objective best", "within:R"),
        ("solve wordle --pegs 3", "does not apply"),
        ("solve wordle --tree {empty}/tree", "Cannot write"),
        ("solve wordle --tree-format xml", "selby"),
        ("solve mastermind --mode hard", "word games"),
        ("solve wordle --tree-format selby", "Add --tree"),
        ("solve wordle --answers {empty} --count-column 2", "Add --weighted"),
        ("solve mastermind --skip-capitalised", "--skip-capitalised does not apply"),
        ("solve wordle --mode easy", "normal, hard or strict"),
        ("solve chess", "no game chess"),
        ("rank wordle --top 0", "1 or more"),
        ("rank wordle --top 3 --all", "only one"),
    ],
)
def test_bad_input(lexact, tmp_path, arguments, cause):
    (tmp_path / "empty").touch()
    ran = lexact(*arguments.format(empty=tmp_path / "empty").split())
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err
    assert len(ran.err.splitlines()) <= 2


def test_help_imports_no_solver():
    code = "import sys; from lexact.cli.app import run; run(['--help']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "lexact.cli.commands.solve" in loaded
    assert not {"numba", "numpy", "ortools", "networkx", "dask"} & set(loaded)


def test_rank_keeps_a_checkpoint(lexact, tmp_path):
    command = ("rank", "mastermind", "--pegs", 3, "--top", 2, "--checkpoint", tmp_path / "run")
    assert lexact(*command, "--by", "entropy").status == 2
    first = lexact(*command, "--json").json
    assert first["ranking"][0]["value"] == 854
    assert any((tmp_path / "run").iterdir())
    assert lexact(*command, "--json").json == first


def test_every_opener_is_played(lexact):
    lists = ("--answers", "nyt-answers", "--guesses", "wordle-guesses")
    result = lexact("solve", "wordle", *lists, "--opener", "parse", "--opener", "clint", "--json")
    assert (result.json["opening"], result.json["value"]) == (["parse", "clint"], 8302)


def test_a_cap_that_cannot_be_met_gives_the_command_for_the_fewest_losses(lexact, family):
    ran = lexact("solve", "wordle", "--answers", family, "--opener", "match", "--max-guesses", 4)
    command = shlex.split(ran.out.partition("For the fewest losses: lexact ")[2].splitlines()[0])
    result = lexact(*command, "--json").json
    assert (result["objective"], result["opener"], result["value"]) == ("within:4", "match", 4)


@pytest.mark.parametrize(("reply", "tiles"), [("___+?", "+ and ?"), ("g!bbb", "!")])
def test_unknown_tiles_are_named(lexact, reply, tiles):
    ran = lexact("solve", "wordle", f"crane:{reply}")
    assert (ran.status, f": {tiles}." in ran.err) == (2, True)


@pytest.mark.parametrize("reply", ["wwwww", "nnnnn"])
def test_w_and_n_are_grey(lexact, reply):
    assert lexact("solve", "wordle", f"salet:{reply}", "--json").json["value"] == 609


@pytest.mark.parametrize(
    "counts",
    [
        '{"crane": 3.1700000000000004e-06, "stork": 7.129999999999999e-10, "night": 0.0004}',
        "crane,0.30000000000000004\nstork,1.1102230246251565e-16\nnight,70.5\n",
    ],
)
def test_frequencies_in_full_precision_are_rounded(lexact, tmp_path, counts):
    file, proof = tmp_path / ("f.json" if "{" in counts else "f.csv"), tmp_path / "proof"
    file.write_text(counts)
    ran = lexact(
        "solve", "wordle", "--answers", file, "--weighted", "--certificate", proof, "--json"
    )
    assert (ran.json["opener"], ran.json["weights_rounded"]) == ("night", True)
    assert "rounded" in ran.err
    assert lexact("verify", proof, "--json").json["value"] == ran.json["value"]


@pytest.mark.parametrize("by", ["value", "entropy"])
def test_a_game_that_is_over_has_no_ranking(lexact, family, by):
    ran = lexact("rank", "wordle", "--answers", family, "--identify", "batch:ggggg", "--by", by)
    assert (ran.status, ran.out) == (2, "")
    assert "no guesses to rank" in ran.err
