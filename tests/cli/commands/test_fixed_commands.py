import pytest

from lexact.optimal import best_opening, permutation, static_guesses

SMALL = ("mastermind", "--pegs", 3, "--colours", 3)


def test_static(lexact):
    ran = lexact("static", *SMALL)
    assert ran.status == 0
    assert "3 guesses, proven fewest." in ran.out
    result = lexact("static", *SMALL, "--size", 2, "--json").json
    assert (result["status"], result["value"], result["bound"]) == ("optimal", 25, 25)
    assert len(result["opening"]) == 2


def test_static_after_a_move_and_an_opener(lexact):
    result = lexact("static", *SMALL, "112:1,1", "--opener", "333", "--json").json
    assert (result["opening"][0], result["fixed"], result["moves"]) == ("333", ["333"], ["112:11"])
    assert result["value"] == len(result["opening"])


def test_opening_has_the_keys_of_solve(lexact):
    result = lexact("opening", *SMALL, "--size", 2, "--top", 3, "--json").json
    openers = [text for guess in result["opening"] for text in ("--opener", guess)]
    solved = lexact("solve", *SMALL, *openers, "--json").json
    assert result.keys() >= solved.keys()
    assert (result["status"], result["value"], solved["value"]) == ("optimal", 80, 80)
    assert result["ranking"][0] == {"opening": result["opening"], "value": 80}
    assert len(result["ranking"]) == 3
    assert "proven the best opening of 2 guesses." in lexact("opening", *SMALL, "--size", 2).out


@pytest.mark.parametrize("command", ["static", "opening"])
def test_a_time_limit(lexact, command):
    ran = lexact(command, *SMALL, "--size", 2, "--time-limit", 0)
    assert ran.status == 3
    assert ran.out.startswith("Stopped before any")


def test_length_sizes_a_permutation(lexact):
    game, size = permutation(3), ("permutation", "--length", 3, "--size", 2, "--json")
    assert lexact("static", *size).json["value"] == static_guesses(game, size=2).value
    assert lexact("opening", *size).json["value"] == best_opening(game, 2).value


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (("opening", *SMALL), "Add --size K"),
        (("static", "permutation", "--size", 4), "as --length"),
        (("static", *SMALL, "--mode", "strict"), "normal mode"),
        (("opening", *SMALL, "--boards", 2, "--size", 2), "one board"),
    ],
)
def test_mistakes(lexact, arguments, remedy):
    ran = lexact(*arguments)
    assert ran.status == 2
    assert remedy in ran.err
