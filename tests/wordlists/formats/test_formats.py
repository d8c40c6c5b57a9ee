import io
import sys
import zipfile

import openpyxl
import pytest

from lexact import InputError

BIRDS = ("crane", "heron", "owl")
FIVES = "crane heron slate stork trace"


@pytest.mark.parametrize(
    "text",
    [
        "crane\nheron\nowl",
        "  Crane \n\n# wading birds\nheron # grey, tall\n// more\nOWL\ncrane\n",
        "My list of birds\n\ncrane\nheron\nowl\n",
        "Birds, sorted\ncrane\nheron\nowl\n",
        "[birds]\ncrane\nheron\nowl\n",
        "[\n{\ncrane\nheron\nowl\n",
        "[waders, owls]\ncrane\nheron\nowl\n",
        "<unk>\n<s>\ncrane\nheron\nowl\n</s>\n",
        "<s>\ncrane\nheron\nowl\n</s>\n",
        "3\ncrane\nheron\nowl\n",
        "; wading birds\ncrane\n% and others\nheron\n/* not\nswift\n*/\n-- at night\nowl\n",
        "crane heron owl",
        "crane,12;heron,7;owl,3",
        "crane heron owl\nowl",
        "crane heron\nowl crane\n",
        "crane, heron, owl, ice age",
        "crane;heron;\nowl;",
        "crane,heron\nowl\n",
        "crane,heron;owl",
        "crane,heron,owl,crane,owl\nheron,owl,crane,heron,heron",
        "crane,\nheron,\nowl",
        '"crane"\n"heron"\n"owl"',
        "'crane', 'heron', 'owl'",
        "“crane”,\n“heron”,\n“owl”,",
        "```\ncrane\nheron\nowl\n```\n",
        "crane 12\nheron 7\nice age 3\nowl 1 200\n",
        "     12 crane\n      7 heron\n      3 owl\n",
        "1. crane\n2. heron\n3. owl\n",
        "- crane\n- heron\n- owl\n",
        "crane: 12\nheron: 7\nowl: 3\n",
        "crane,12\nheron,7\nowl,3\n",
        "crane,n/a\nheron,7\nowl,3\n",
        "crane\nheron,7\nowl,3\n",
        "word,count\ncrane\nheron\nowl,3\n",
        "vocab,hits\ncrane,12\nheron,7\nowl,3\n",
        "Birds\ncrane,12\nheron,7\nowl,3\n",
        "birds\n\ncrane,12\nheron,7\nowl,3\n",
        "Birds,,\nWord,Count,\ncrane,12,\nheron,7,\nowl,3,\n,,\n",
        "Source,atlas\nRows,3\n\nword,count\ncrane,12\nheron,7\nowl,3\nTotal,22\n",
        ",word,count\n0,crane,12\n1,heron,7\n2,owl,3\n",
        "sep=;\nsana;määrä\ncrane;1,5\nheron;2,5\nowl;3\n",
        "crane\tnoun\nheron\tnoun\nowl\tnoun\n",
        "crane noun\nheron noun\nowl noun\n",
        "crane\ta tall, grey bird\nheron\tfishes\nowl\ta night bird\n",
        "finnish,word\nkurki,crane\nhaikara,heron\npöllö,owl\n",
        'word,note\ncrane,"tall\nand, grey"\nheron,"a ""fisher"""\nowl,"see # 3"\n',
        '"\t9\ncrane\t5\n"\t4\nheron\t3\nowl\t1\n',
        "| word | count |\n|---|---|\n| crane | 12 |\n| heron | 7 |\n| owl | 3 |\n",
        '["Crane", "heron", "owl", 5, null, true]',
        '{"crane": 12, "heron": 7, "owl": 3}',
        '{"name": "birds", "version": 2, "list": ["crane", "heron", "owl"]}',
        '{"meta": {"by": "atlas"}, "words": ["crane", "heron", "owl"]}',
        '[{"word": "crane", "pos": "noun"}, {"word": "heron"}, {"pos": "noun", "word": "owl"}]',
        '{"word": "crane"}\n{"word": "heron"}\n{"word": "owl"}\n',
        '{"crane": {"count": 12}, "heron": {"count": 7}, "owl": {"count": 3, "pos": "noun"}}',
        '{"0": "crane", "1": "heron", "2": "owl"}',
        'BIRDS = """\ncrane heron\nowl\n""".split()',
        '[["crane", 12], ["heron", 7], ["owl", 3]]',
        '[["crane", "heron"], ["owl"]]',
        "[crane, heron, owl, ice age]",
        '"use strict";\n/* "swift" */ export const b = [\n"crane", // "stork"\n"heron", "owl"];',
        "const birds: string[] = ['cr\\u0061ne', `her\\x6fn`, '\\u{6f}wl', 'can\\'t',];",
        'module.exports = new Set(["crane", "heron", "owl"]);',
        'const birds = ["crane", "heron", "owl"];\nexport { birds };',
        'const birds = ["crane", "heron", "owl", swift, ...more];\nconsole.log(birds[0]);',
        'export default ["crane", "heron", "owl"]',
        'const birds = "crane heron owl".split(" ");',
        "BIRDS = {'crane': 12, 'heron': 7, 'owl': 3}  # Python",
        "3\n\tA comment\ncrane/SM po:noun\nheron\tst:heron\nowl/12,13\nand\\/or/S\n",
        "<words><w>crane</w><w>heron</w><w>&#111;wl</w></words>",
        '<!DOCTYPE kotus-sanalista SYSTEM "absent.dtd"><kotus-sanalista><st><s>crane</s><av>C</av>'
        "</st><st><s>heron</s></st><st><s>owl</s></st></kotus-sanalista>",
    ],
)
def test_the_same_words_in_many_forms(read, text):
    assert read(text).words == BIRDS


@pytest.mark.parametrize(
    ("text", "name", "words"),
    [
        ("words\ncrane\nslate\n", "list.txt", "crane slate words"),
        ("words\ncat\nowl\n", "list.txt", "cat owl words"),
        ("word\ncat\nhorse\n", "list.txt", "cat horse word"),
        ("words\ncrane\nslate\n", "list.csv", "crane slate words"),
        ("words,5\ncrane,3\n", "list.csv", "crane words"),
        ("words,count,crane\nguess,slate,total\n", "list", "count crane guess slate total words"),
        ("words,count,crane,slate", "list", "count crane slate words"),
        ("crane,5\nslate,3\ntotal,2\n", "list.csv", "crane slate total"),
        ("word\ncrane\nslate\n", "list.txt", "crane slate"),
        ("Word\ncat\nhorse\n", "list.CSV", "cat horse"),
        ("Words\ncrane\nslate\n", "list.csv", "crane slate"),
        ("My export\n\nword\ncrane\nowl\n", "list.csv", "crane owl"),
        ("Birds\nword\ncrane\nowl\n", "list.csv", "crane owl"),
        ("Birds,\n,\nWord,\ncrane,\nowl,\n", "list.csv", "crane owl"),
        ("crane\nword\nowl\n", "list.csv", "crane owl word"),
        ("My list\nwords\ncrane\nowl\n", "list.txt", "crane owl words"),
        ("Five letter words\ncrane slate trace\nheron crane stork\n", "list", FIVES),
        ("Wordle answers\ncrane slate trace\nheron stork\n", "list", FIVES),
        ("crane/S\nowl\n3D/M\n", "list.dic", "crane owl"),
        ("words,count\ncrane,3\n", "list.txt", "crane"),
        ("words,count\ncrane,3\nwords,2\ncount,1\n", "list.txt", "count crane words"),
    ],
)
def test_headers_and_words_are_told_apart(read, text, name, words):
    assert read(text, name).words == tuple(words.split())


def test_a_doubtful_header_is_announced_and_can_be_settled(read):
    assert "--column words" in read("words\ncrane\nslate\n").notices[0]
    assert read("words\ncrane\nslate\n", column="words").words == ("crane", "slate")


@pytest.mark.parametrize(
    "text", ["Vocab\ncrane\nslate\n", "Vocab,colour\ncrane,grey\nslate,grey\nowl,grey\nheron,grey"]
)
def test_an_unknown_name_in_a_spreadsheet_is_announced(read, text):
    assert "--column Vocab" in read(text, "list.csv").notices[-1]
    assert "vocab" not in read(text, "list.csv", column="Vocab")


def test_keys_without_counts_are_announced(read):
    assert read('{"owl": "a bird"}').notices == ("list: took the words from the keys (owl).",)


def test_headers_comments_and_duplicates_are_counted(read):
    assert read("# birds\nword,count\ncrane,1\nCrane,2\n").notices == (
        "list: skipped 1 comment (# birds).",
        "list: skipped 1 header line (word count).",
        "list: merged 1 duplicate (crane).",
    )


@pytest.mark.parametrize(
    ("text", "column", "words"),
    [
        ("crane,kurki\nowl,pöllö\n", 2, "kurki pöllö"),
        ("crane,kurki\nowl,pöllö\n", "all", "crane kurki owl pöllö"),
        ("English,Finnish\ncrane,kurki\nowl,pöllö\n", "finnish", "kurki pöllö"),
        ("answers,guesses\ncrane,salet\nheron,tarse\n,roate\n", "guesses", "roate salet tarse"),
        ("answers,guesses\ncrane,salet\nheron,tarse\n", "all", "crane heron salet tarse"),
        ("crane,kurki,5\nowl,pöllö,2\n", "1", "crane owl"),
        ('{"answers": ["crane"], "guesses": ["salet"]}', "guesses", "salet"),
        ('var La = ["crane"], Ta = ["salet"];', "La", "crane"),
        ('var La = ["crane"], Ta = ["salet"];', "all", "crane salet"),
        ("<l><e><en>owl</en><fi>pöllö</fi></e></l>", "fi", "pöllö"),
    ],
)
def test_column_settles_an_ambiguous_file(read, text, column, words):
    with pytest.raises(InputError, match="--column"):
        read(text)
    assert read(text, column=column).words == tuple(words.split())


def test_the_first_column_reads_as_any_other(read):
    rows = [("word", "n"), ("Crane ", "1"), ("", "2"), ("", ""), ("ice age", "3"), ("owl", "")]
    first, second = (read("\n".join(";".join(row[::step]) for row in rows)) for step in (1, -1))
    assert first.words == second.words == ("crane", "owl")
    assert first.skipped[0].count == second.skipped[0].count == 2


def test_column_leaves_a_plain_list_alone(read):
    assert read("crane\nheron\nowl\n", column="lemma").words == BIRDS


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "holds no words"),
        ("[]", {}, "holds no words"),
        ("word,count\n", {}, "holds no words"),
        ("word,n\nowl,1\n", {"column": "sana"}, r"no single column sana.* 1 \(word\), 2 \(n\)"),
        ("owl,1\n", {"column": 0}, "no single column 0"),
        ('["crane",\n"heron"', {}, r"line 1: this \[ is never closed"),
        ('["crane",\n"her', {}, "line 2: a quote is never closed"),
        ("<words><w>crane</w><w>he", {}, "XML is broken"),
        ('<!DOCTYPE w [<!ENTITY a "owl">]><w>&a;</w>', {}, "entities are not expanded"),
        ("<!DOCTYPE html>\n<html><body>\nSorry\n</body></html>", {}, "web page"),
        ("404: Not Found", {}, "Download it again"),
        ("version https://git-lfs.github.com/spec/v1\nsize 5\n", {}, "Download it again"),
        (b"%PDF-1.7\nstream\n", {}, "PDF.* is not read"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504), {}, "not a text file"),
        (bytes(range(256)), {}, "not a text file"),
        (b"\x1f\x8b\x08\x00", {}, "damaged gzip"),
        (b"PK\x03\x04 and no more", {}, "damaged"),
    ],
)
def test_errors_name_the_cause(read, content, options, message):
    with pytest.raises(InputError, match=message):
        read(content, **options)


def workbook(**sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def test_a_workbook_as_excel_leaves_it(read):
    rows = [["My words"], [], [None, "Word", "Count"], [None, "crane", 1.234], [None, False, 2]]
    words = read(workbook(Cover=[["Summary"]], Data=rows), weighted=True)
    assert {word: str(n) for word, n in words.counts.items()} == {"crane": "1.234", "false": "2"}
    assert "read the sheet Data" in words.notices[0]
    with pytest.raises(InputError, match="row 6: owl has no count"):
        read(workbook(Data=[*rows, [None, "owl"]]), weighted=True)


def test_other_archives_and_a_missing_extra(read, monkeypatch):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr("words.txt", "crane")
    with pytest.raises(InputError, match="Unpack it"):
        read(saved.getvalue())
    content = workbook(Data=[["crane"]])
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    with pytest.raises(InputError, match=r"install .\.\[xlsx\]"):
        read(content)
