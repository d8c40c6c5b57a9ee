"""The pages as a reader meets them, in Chromium."""

from dataclasses import replace

import pytest

from lexact import InputError
from lexact.optimal import Game, Move, Status, mastermind, solve, wordle
from lexact.optimal.comparison.results import Comparison, PolicyReport
from lexact.optimal.games.permutation import permutation
from lexact.optimal.result import Loss
from lexact.report import comparison_page, solution_page

WORDS = ["bills", "fills", "hills", "kills", "mills", "shelf", "flesh", "käfig", "große", "limbs"]
MARKUP = "</script><img src=x><b>&amp;\"'{{7*7}}"


def compared(status, optimal, policies):
    return Comparison(optimal.question, status, optimal, policies)


def board(page):
    """Each row's letters and colours."""
    return page.eval_on_selector_all(
        "#board .tiles",
        """rows => rows.map(row => row.textContent + ":"
            + [...row.children].map(tile => tile.dataset.colour).join(""))""",
    )


def cells(page, selector):
    return page.eval_on_selector_all(
        selector, "rows => rows.map(row => [...row.cells].map(cell => cell.textContent.trim()))"
    )


def enter(page, reply, colours="byg"):
    for place, colour in enumerate(reply):
        if clicks := colours.index(colour):
            page.locator("#board button").nth(place).click(click_count=clicks)
    page.click("#enter")


def played(game, name, **choices):
    result = solve(game.with_rules(max_guesses=None), **choices)
    return PolicyReport(
        name,
        result.value,
        result.mean,
        0,
        0,
        strategy=result.strategy,
        values=result.values,
        gaps=[0],
    )


@pytest.fixture(scope="module")
def words():
    return solve(wordle(WORDS), opener="bills")


def test_the_claim_and_the_chart(opened):
    page = opened(solution_page(solve(permutation(4))))
    assert page.inner_text("h1") == "1234: 60 guesses (2.5000 a game)"
    assert page.inner_text(".verdict") == "Proven optimal."
    assert "permutation 4: 24, fingerprint" in page.inner_text("#setting")
    rows = [row[:3] for row in cells(page, ".chart tbody tr")]
    assert rows[:2] == [["1", "1", "4.2%"], ["2", "11", "45.8%"]]
    short, long, *_ = (bar.bounding_box()["width"] for bar in page.locator("rect").all())
    assert long / short == pytest.approx(11, rel=0.05)


def test_a_fixed_opener_limits_the_claim(words):
    assert "Proven optimal with the opener BILLS." in solution_page(words, opener="bills")


def test_a_page_names_no_opener_that_the_result_never_had(words):
    free = solve(mastermind(3, 3))
    assert solution_page(free, opener=free.opener) == solution_page(free)
    infeasible = solve(mastermind(3, 3, max_guesses=1))
    for result, opener in [(free, "111"), (words, "shelf"), (infeasible, "111")]:
        with pytest.raises(InputError, match="does not open with"):
            solution_page(result, opener=opener)


def test_playing_by_clicking_tiles(opened, words):
    page, moves = opened(solution_page(words)), words.strategy.play("flesh")
    for move in moves:
        enter(page, move.reply)
    assert [row.lower() for row in board(page)] == list(map(str, moves))
    assert page.inner_text("#status") == f"FLESH is solved in {len(moves)} guesses."
    page.click("#undo")
    assert board(page)[-1] == "FLESH:ggggg"
    page.click("#restart")
    enter(page, "gbbbb")
    assert "there is no command that plays on" in page.inner_text("#status")
    assert board(page) == ["BILLS:gbbbb"]


def test_permutations_have_two_colours_and_work_by_keyboard(opened):
    page = opened(solution_page(solve(permutation(3))))
    page.focus("#board button")
    for key in ("Space", "Tab", "Space", "Space", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert board(page) == ["123:gbb", "132:bbb"]


def test_colours_have_marks_and_names(opened, words):
    page = opened(solution_page(words))
    marks = page.eval_on_selector_all(
        "#legend .tile", "tiles => tiles.map(tile => getComputedStyle(tile, '::after').content)"
    )
    assert len(set(marks)) == 3
    page.get_by_role("button", name="B wrong", exact=True).click()
    assert page.get_by_role("button", name="B elsewhere", exact=True).count() == 1


@pytest.mark.parametrize(("typed", "secret"), [("KA\u0308FIG", "käfig"), (" roß", "große")])
def test_searching_shows_the_game_against_a_secret(opened, words, typed, secret):
    page = opened(solution_page(words))
    page.fill("#search", typed)
    page.press("#search", "Enter")
    assert [row.lower() for row in board(page)] == list(map(str, words.strategy.play(secret)))
    page.fill("#search", "zzz")
    assert page.inner_text("#found") == "0 matches."


def test_the_tree_unfolds_to_every_secret(opened):
    result = solve(mastermind(3, 3))
    page = opened(solution_page(result))
    unfold = (
        "() => { for (let t; (t = document.querySelector('[aria-expanded=false]')); ) t.click() }"
    )
    page.evaluate(unfold)
    lines = page.locator("#tree .choice").all_text_contents()
    assert sum(line.endswith(("wins", " 1 candidate")) for line in lines) == 27
    page.locator("#tree .choice", has_text="candidates").first.click()
    reply = page.inner_text("#board .reply")
    branch = result.strategy[tuple(map(int, reply))]
    assert f"play {branch.guess}. {len(branch.lengths())} candidates" in page.inner_text("#status")


def test_a_reply_that_looks_like_the_winning_one_is_still_a_branch(opened):
    page = opened(
        solution_page(solve(Game(range(7), feedback=lambda a, b: "g" if a >= b else "b")))
    )
    assert page.locator("#enter").count() == 0
    assert page.locator("#tree .choice").count() == 3
    page.locator("#tree .choice", has_text="wins").click()
    assert page.inner_text("#status") == "3 is solved in 1 guess."


def test_moves_already_played(opened):
    page = opened(solution_page(solve(wordle(WORDS), ["bills:bgggg"])))
    assert "more guesses" in page.inner_text("h1")
    assert "Proven optimal after bills:bgggg." in page.inner_text("body")
    assert "bills:bgggg: 4 candidates" in page.inner_text("#setting")
    assert board(page)[0] == "BILLS:bgggg"
    assert page.inner_text("#status").startswith("Guess 2: play")
    assert page.is_disabled("#undo")


def test_weights(opened):
    game = Game("abc", feedback=lambda guess, secret: 0, weights=[0.5, 1.5, 0])
    page = opened(solution_page(solve(game)))
    assert page.inner_text("h1") == "B: 2.5 weighted guesses (1.2500 a game)"
    assert [row[2] for row in cells(page, ".chart tbody tr")] == ["75.0%", "25.0%", "0.0%"]
    assert "2 candidates, 25.0% of the weight" in page.inner_text("#tree")


def test_an_infeasible_game(opened):
    page = opened(solution_page(solve(permutation(4, max_guesses=3))))
    assert page.inner_text("h1") == "Proven infeasible"
    assert page.inner_text(".verdict") == "No strategy solves every secret within the cap."
    assert page.locator("#explorer, .chart").count() == 0


@pytest.mark.parametrize("lacking", [{}, {"strategy": None}])
def test_a_stopped_search_claims_only_its_bound(opened, lacking):
    result = replace(solve(permutation(4)), status=Status.STOPPED, bound=54, **lacking)
    page = opened(solution_page(result))
    assert "no strategy beats 54 guesses" in page.inner_text(".verdict")
    assert "optim" not in page.inner_text("body").lower()
    assert page.locator("#board").count() == (0 if lacking else 1)


def test_users_text_stays_text(opened):
    secrets = [MARKUP, "<!--<script>", "x" * 200, "\u202eab\ud800"]
    game = Game(secrets, feedback=lambda guess, secret: secret, name=MARKUP)
    loss = Loss((Move(MARKUP, MARKUP),), 2, MARKUP, MARKUP, 1)
    policies = [replace(played(game, MARKUP), losses=(loss,)), PolicyReport("b", fault=MARKUP)]
    page = opened(comparison_page(compared(Status.OPTIMAL, solve(game), policies)))
    page.fill("#search", "<")
    assert page.locator("img, b").count() == 0
    assert page.title() == f"Policies for {MARKUP}"
    for part in ("#setting", "#policies", "#losses", "#player", "#tree", "#matches"):
        assert MARKUP.lower() in page.text_content(part).lower(), part
    assert "\\u202eab\\ud800" in page.inner_text("#tree")


def test_a_comparison(opened):
    game = mastermind(3, 3, max_guesses=4)
    losses = (Loss((), 27, "111", "112", 9), Loss((Move("111", (1, 0)),), 12, "122", "123", None))
    ones = replace(played(game, "ones", opener="111"), gaps=[9], failures=2, losses=losses)
    policies = [ones, PolicyReport("broken", fault="It raised.")]
    page = opened(comparison_page(compared(Status.OPTIMAL, solve(game), policies)))
    best, mine, broken = cells(page, "#policies tbody tr")
    assert [best[0], *best[2:5]] == ["Optimum", "73", "2.7037", "0"]
    assert mine == ["ones", "111", str(ones.value), f"{ones.value / 27:.4f}", "9", "4", "2"]
    assert broken == ["broken", "No result: It raised."]
    assert cells(page, "#losses tbody tr") == [
        ["the start", "27", "111", "112", "9"],
        ["111:10", "12", "122", "123", "gives up a certain win"],
    ]
    assert "Each policy with a result played every secret" in page.inner_text("main")
    page.select_option("#player", label="ones")
    page.reload()
    assert "play 111. 27 candidates" in page.inner_text("#status")


@pytest.mark.parametrize(("failures", "worst"), [(0, "wide"), (1, "late")])
def test_the_losses_open_on_the_worst_policy(opened, failures, worst):
    game = permutation(3)
    policy = replace(played(game, "near"), gaps=[1], losses=(Loss((), 6, "123", "132", 1),))
    late = replace(policy, name="late", failures=failures)
    policies = [policy, replace(policy, name="wide", gaps=[4]), late]
    page = opened(comparison_page(compared(Status.OPTIMAL, solve(game), policies)))
    assert page.locator("details[open] summary").all_text_contents() == [worst]


def test_a_search_keeps_the_game_in_progress(opened, words):
    page = opened(solution_page(words))
    enter(page, "bgggg")
    page.locator("#board button").first.click()
    before = board(page), page.url
    for secret in ("flesh", "käfig"):
        page.fill("#search", secret)
        page.press("#search", "Enter")
        assert board(page)[-1] == f"{secret.upper()}:ggggg"
    page.click("#resume")
    assert (board(page), page.url) == before
    assert page.is_hidden("#resume")


def test_a_double_tap_on_undo_takes_back_one_move(opened, words):
    page = opened(solution_page(words))
    page.set_viewport_size({"width": 1000, "height": 900})
    page.fill("#search", "mills")
    page.press("#search", "Enter")
    before = board(page)
    page.dblclick("#undo")
    assert len(before) > 1
    assert board(page) == before  # The last row is open again, with its colours.
    assert page.inner_text("#status").startswith(f"Guess {len(before)}: play MILLS")


def test_policies_without_an_optimum(opened):
    game = permutation(4, max_guesses=3)
    policy = replace(played(game, "mine"), gaps=None, failures=1)
    page = opened(comparison_page(compared(Status.INFEASIBLE, solve(game), [policy])))
    assert cells(page, "#policies tbody tr") == [["mine", "1234", "60", "2.5000", "–", "4", "1"]]
    assert [row[3] for row in cells(page, ".chart tbody tr")] == ["", "", "", "past the cap"]


def test_an_unproven_strategy_is_not_called_the_optimum(opened):
    stopped = replace(solve(permutation(3)), status=Status.STOPPED, bound=11)
    page = opened(comparison_page(compared(Status.STOPPED, stopped, [])))
    assert cells(page, "#policies tbody tr") == [
        ["Best found", "123", "12", "2.0000", "–", "3", "0"]
    ]
    assert "played every secret" not in page.inner_text("main")


@pytest.fixture(scope="module")
def salet():
    return solution_page(solve(wordle(), opener="salet"), opener="salet", arguments=["wordle"])


@pytest.mark.slow
def test_a_double_tap_enters_one_reply(opened, salet):
    page = opened(salet)
    box = page.locator("#enter").bounding_box()
    height = round(box["y"] + box["height"]) + 5
    page.set_viewport_size({"width": 390, "height": height})
    box = page.locator("#enter").bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + 30, box["y"] + 35)
    assert board(page) == ["SALET:bbbbb", "COURD:bbbbb"]


@pytest.mark.slow
def test_a_double_click_plays_one_listed_reply(opened, salet):
    page = opened(salet)
    page.set_viewport_size({"width": 1000, "height": 900})
    page.locator("#tree .choice").first.dblclick()
    assert board(page) == ["SALET:bbbbb", "COURD:bbbbb"]


@pytest.mark.slow
def test_a_reload_keeps_the_game(opened, words):
    page = opened(solution_page(words))
    for move in words.strategy.play("käfig"):
        enter(page, move.reply)
        before = board(page), page.inner_text("#status")
        page.reload()
        assert (board(page), page.inner_text("#status")) == before
    page.evaluate("location.hash = 'player=7/bills:%zz/won'")
    page.wait_for_selector("#undo:disabled")
    assert board(page) == ["BILLS:bbbbb"]


@pytest.mark.slow
def test_an_answer_off_the_list_gets_a_command_that_finds_it(opened, salet, lexact):
    page = opened(salet)
    for reply in ("bybbb", "bbygb", "bbggg"):
        enter(page, reply)
    assert "may be off this page's list" in page.inner_text("#status")
    command = page.inner_text("#status code")
    assert command == "lexact hint wordle salet:bybbb brond:bbygb piano:bbggg"
    assert "guano" in lexact(*command.split()[1:], "--json").json["candidates"]


@pytest.mark.parametrize("length", [6, 7, 12])
def test_a_row_of_tiles_never_wraps(opened, length):
    page = opened(solution_page(solve(wordle([c.rjust(length, "w") for c in "abcd"]))))
    page.click("#tree button.toggle")
    rows = page.eval_on_selector_all(
        ".tiles", "rows => rows.map(r => [...r.children].map(t => t.getBoundingClientRect()))"
    )
    assert {len({tile["top"] for tile in row}) for row in rows} == {1}
    assert max(row[-1]["right"] for row in rows) <= 320 - 16


@pytest.mark.slow
def test_focus_and_undo_after_a_reply(opened, salet):
    page = opened(salet)
    enter(page, "bybbb")
    assert page.locator("#board button").first.evaluate("tile => tile === document.activeElement")
    page.click("#undo")
    assert board(page) == ["SALET:bybbb"]


@pytest.mark.slow
def test_the_board_comes_first_on_a_phone(opened, salet):
    page = opened(salet)
    tops = [page.locator(part).bounding_box()["y"] for part in ("#board", "#search", ".chart")]
    assert tops == sorted(tops)
    assert tops[0] < 640


@pytest.mark.slow
def test_matches_are_told_apart_by_their_replies(opened, salet):
    page = opened(salet)
    page.fill("#search", "courd")
    rows = page.locator("#matches li").all_text_contents()
    assert len(set(rows)) == len(rows) > 1


def test_an_opening_and_several_objectives(opened):
    result = solve(mastermind(3, 3), opening=["111", "222"], objective="total,worst")
    page = opened(solution_page(result))
    total, worst = result.values
    assert page.inner_text("h1").startswith(f"111, 222: {total} guesses")
    assert page.inner_text("h1").endswith(f"then at most {worst} guesses")
    assert page.inner_text(".verdict") == "Proven optimal with the opening 111, 222."
    assert "Proven optimal" not in solution_page(replace(result, status=Status.STOPPED))


def test_identifying_by_tiles(opened):
    result = solve(wordle(WORDS, identify=True))
    page, moves = opened(solution_page(result)), result.strategy.play("kills")
    for move in moves:
        enter(page, move.reply)
    page.reload()
    assert page.inner_text("#status") == f"KILLS is identified in {len(moves)} guesses."


@pytest.mark.parametrize(
    ("ending", "status"),
    [
        ({"identify": lambda secret: secret % 2}, "1 (3) is identified in"),
        ({"wins": lambda guess, secret: guess // 2 == secret // 2}, "3 is solved in"),
    ],
)
def test_a_secret_that_is_never_guessed_can_be_found(opened, ending, status):
    game = Game(range(6), [0, 1, 2, 4], feedback=lambda g, s: (g - s) % 6, **ending)
    page = opened(solution_page(solve(game)))
    page.fill("#search", "3")
    page.press("#search", "Enter")
    assert page.inner_text("#status").startswith(status)


def test_games_that_need_no_search():
    game = Game("abc", ["a"], feedback=lambda guess, secret: guess == secret, identify=True)
    assert "No legal guess tells b from c." in solution_page(solve(game))
    assert "The game is over" in solution_page(solve(game, [("a", True)]))
