import pytest

LOOPING = "21,231,2143"


def test_the_default_is_cyclic_shift(lexact):
    ran = lexact("permutation", "--size", 4)
    assert ran.status == 0
    assert "x + 11x^2 + 11x^3 + x^4" in ran.out
    assert "1, 11, 11, 1" in ran.out
    found = lexact("permutation", "--size", 5, "--json").json
    assert (found["coefficients"], found["total"], found["unsolved"]) == (
        [1, 26, 66, 26, 1],
        360,
        0,
    )


def test_components_imply_the_size(lexact):
    found = lexact("permutation", "--strategy", "21,231,2341", "--json").json
    assert (found["size"], found["strategy"], found["total"]) == (4, "cyclic-shift", 60)


def test_a_strategy_that_loops_has_no_total(lexact):
    ran = lexact("permutation", "--size", 4, "--strategy", LOOPING, "--json")
    assert (ran.status, ran.json["total"], ran.json["unsolved"]) == (0, None, 4)
    assert "4 of 24 secrets loop" in lexact("permutation", "--strategy", LOOPING).out


def test_one_game_move_by_move(lexact):
    lines = lexact("permutation", "--size", 4, "--secret", "3412").out.splitlines()
    assert lines[3:] == [
        *("1  1234   bbbb", "2  4123   bbbb", "3  3412   gggg"),
        *("", "Solved in 3 guesses."),
    ]
    found = lexact("permutation", "--secret", "2,1,3", "--json").json
    assert found["moves"] == [{"guess": "123", "reply": "bbg"}, {"guess": "213", "reply": "ggg"}]
    assert (found["solved"], found["coefficients"]) == (True, [1, 4, 1])


def test_a_game_that_loops_is_cut_short(lexact):
    arguments = ("permutation", "--strategy", LOOPING, "--secret", "3412")
    assert "Guess 3 repeats guess 1" in lexact(*arguments).out
    assert lexact(*arguments, "--json").json["solved"] is False


def test_one_game_can_be_larger_than_any_count(lexact):
    secret = "-".join(map(str, range(30, 0, -1)))
    found = lexact("permutation", "--secret", secret, "--json").json
    assert (len(found["moves"]), found["moves"][-1]["guess"]) == (16, secret.replace("-", ","))
    assert found["coefficients"] is None


def test_a_family(lexact):
    found = lexact("permutation", "--size", 5, "--family", "inductive", "--json").json
    keys = ("strategies", "looping", "best_total", "best_cubic", "worst_cubic")
    assert [found[key] for key in keys] == [24, 0, 360, 66, 51]
    assert found["attained_by"]["worst_cubic"] == ["21,231,2341,51234"]
    assert "792 deranged strategies; 264 loop" in (
        lexact("permutation", "--size", 5, "--family", "deranged").out
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("permutation", "--size"),
        ("permutation --family cyclic", "--size"),
        ("permutation --size 0", "Choose 1 to 10"),
        ("permutation --size 11", "39,916,800 secrets"),
        ("permutation --size 1000000000", "Choose 1 to 10"),
        ("permutation --strategy 21,233", "233 is not a permutation"),
        ("permutation --strategy 21,132", "132 has a fixed point at 1"),
        ("permutation --strategy 21,2341", "one of length 3"),
        ("permutation --size 4 --strategy 21,231", "for size 3, not 4"),
        ("permutation --size 4 --strategy right", "Choose cyclic-shift"),
        ("permutation --size 4 --secret 321", "size 3, not 4"),
        ("permutation --secret 322", "322 is not a permutation"),
        ("permutation --size 4 --family all", "Choose inductive"),
        ("permutation --size 4 --family cyclic --secret 1234", "Drop"),
        ("permutation --size 1 --family cyclic", "from 2 to 6"),
        ("permutation --size 9 --family inductive", "40,320 strategies"),
        ("permutation --size 7 --family cyclic", "24,883,200 strategies"),
        ("permutation --size 7 --family deranged", "389,117,520 strategies"),
        ("permutation --size 1000000000 --family inductive", "over 10^30 strategies"),
        ("solve permutation --size 9", "362,880 secrets"),
        ("solve permutation --size -1", "Choose 1 to 8"),
    ],
)
def test_bad_input(lexact, arguments, message):
    ran = lexact(*arguments.split())
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert message in ran.err
