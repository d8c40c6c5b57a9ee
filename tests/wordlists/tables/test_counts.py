from decimal import Decimal

import pytest

from lexact import InputError
from lexact.optimal import solve, wordle
from lexact.wordlists import load_words


@pytest.mark.parametrize(
    ("written", "value"),
    [
        *[(text, "1234567") for text in ("1,234,567", "1.234.567", "1 234 567", "12,34,567")],
        *[(text, "1234.5") for text in ("1,234.5", "1.234,5", "1\xa0234,5", "1'234.5", "1234,5")],
        *[(text, "0.125") for text in ("0.125", "0,125", ".125", "1.25e-1", "1,25E-01", "12.5 %")],
        *[(text, "12") for text in ("12", " +12 ", "12.0", "12.", "１２")],
        ("0", "0"),
        ("123456789012345678901234567890123456.7", "123456789012345678901234567890123456.7"),
    ],
)
def test_numbers_as_people_write_them(read, written, value):
    assert read(f"word;count\nowl;{written}\n", weighted=True).counts == {"owl": Decimal(value)}


@pytest.mark.parametrize(
    "count", ["-1", "−0,5", "", "many", "NaN", "inf", "1e99999", "1,2,3", "1.23.456", "9" * 200]
)
@pytest.mark.parametrize(
    "form",
    [
        "word\tcount\ncrane\t1\nowl\t{}\nheron\t2\n",
        "crane;1\n\nowl;{}\nheron;2\n",
        '{{\n"crane": 1,\n"owl": "{}"}}',
        '[{{"word": "crane", "n": 1}},\n\n{{"word": "owl", "n": "{}"}}]',
    ],
)
def test_a_bad_count_names_its_line_only_if_weights_are_wanted(read, form, count):
    assert {"crane", "owl"} <= set(read(form.format(count)))
    with pytest.raises(InputError, match="list, line 3: owl has"):
        read(form.format(count), weighted=True)


@pytest.mark.parametrize("count", ["-1", "", "n/a", "12x", "many"])
def test_a_bad_first_count_is_not_a_header(read, count):
    with pytest.raises(InputError, match="line 1"):
        read(f"crane,{count}\nheron,2\nstork,3\n", weighted=True)


@pytest.mark.parametrize(
    ("count", "point", "comma"), [("1.234", "1.234", "1234"), ("1,234", "1234", "1.234")]
)
def test_an_ambiguous_number_is_never_guessed_silently(read, count, point, comma):
    def owl(other, **options):
        return str(read(f"crane;{other}\nowl;{count}\n", weighted=True, **options).counts["owl"])

    assert owl("2.5") == owl("1,000,000") == owl("7", decimal_mark="point") == point
    assert owl("2,5") == owl("1.000.000") == owl("7", decimal_mark="comma") == comma
    for no_evidence in ("7", "2.5\nheron;2,5"):
        with pytest.raises(InputError, match=f"line .: the count {count} could be.*--decimal-mark"):
            owl(no_evidence)
    with pytest.raises(InputError, match=r"line 1: crane has the count 2\.5.*decimal comma"):
        owl("2.5", decimal_mark="comma")
    with_commas = read(f'crane,7\nowl,"{count}"\n', weighted=True)
    assert str(with_commas.counts["owl"]) == point
    assert "--decimal-mark" in with_commas.notices[0]
    assert read('{"owl": 1.234}', weighted=True).counts == {"owl": Decimal("1.234")}


@pytest.mark.parametrize(
    "text",
    [
        "word,count\ncrane,1,234\nowl,5\n",
        "word,count,note\ncrane,1,234,\nowl,5,\n",
        "crane,1,234\nowl,5\nheron,7\n",
        "crane,1,234\nowl,5,678\n",
    ],
)
def test_a_count_split_by_its_own_comma_is_refused(read, text):
    with pytest.raises(InputError, match=r"two cells|--count-column"):
        read(text, weighted=True)


def test_the_count_column(read):
    def counts(text, **options):
        return list(read(text, weighted=True, **options).counts.values())

    assert counts("rank,word,hits\n1,owl,30\n2,crane,20\n") == [30, 20]
    assert counts("1,owl,30\n2,crane,20\n") == [30, 20]
    assert counts("word,age,Frequency (all)\nowl,4,30\ncrane,9,20\n") == [30, 20]
    assert counts("owl 1 200\ncrane 20\nheron 3\n") == [1200, 20, 3]
    assert counts("word,a,b\nowl,4,30\ncrane,9,20\n", count_column="B") == [30, 20]
    for text in ("word,a,b\nowl,4,30\n", "rank,word\n1,owl\n2,crane\n", "1 owl\n2 crane\n"):
        with pytest.raises(InputError, match="--count-column"):
            counts(text)


def test_duplicates_add_up_exactly(read):
    words = read(f'{{"Owl": {10**40}, "owl": 0.1, "owl": 0.2}}', weighted=True)
    assert words.counts == {"owl": Decimal(f"{10**40}.3")}
    assert "2 duplicates (owl), adding up" in words.notices[0]


def test_a_mapping_weighs_a_game():
    game = wordle({"Crane": 0.1, "slate": Decimal("2.25"), "least": 3, "owl": 9}, weighted=True)
    assert (game.weights, game.weight_scale) == ({"crane": 10, "least": 300, "slate": 225}, 100)
    assert solve(game).value == 300 + 2 * (225 + 10)
    assert not wordle({"crane": None}, weighted=False).weighted


@pytest.mark.parametrize("count", [-1, None, "many", float("nan"), True, [1], 1j])
def test_a_bad_count_in_a_mapping(count):
    with pytest.raises(InputError, match="entry 2: slate has"):
        wordle({"crane": 1, "slate": count}, weighted=True)


@pytest.mark.parametrize("source", ["english", ["crane"], load_words(["crane"])])
def test_lists_without_counts(source):
    with pytest.raises(InputError, match="no counts"):
        wordle(source, weighted=True)
