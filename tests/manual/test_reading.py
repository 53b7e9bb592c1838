import gzip
import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from civreader import files
from civreader.errors import InputError
from civreader.manual import decoding, markup, outline, read_manual, stems, words
from civreader.manual.terms import WORD

WIKI = Path(__file__).parents[3] / "shared/data/wiki-manual"
LINES = "Found the café \u2013 by a river.\n\nMech. Inf. hold the “gate”.\nRoads\n"


def test_ids_are_line_numbers(read):
    assert [(sentence.id, sentence.text) for sentence in read(LINES)] == [
        (1, "Found the café \u2013 by a river."),
        (3, "Mech. Inf. hold the “gate”."),
        (4, "Roads"),
    ]


@pytest.mark.parametrize(
    "text", ["dig a mine\nplant a tree\nwait\n", "mines\ndig a mine .\nplant a tree .\n"]
)
def test_lines_in_lower_case_stay_apart(read, text):
    assert [sentence.text for sentence in read(text)] == text.splitlines()


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp1252"])
def test_encodings_and_line_endings_change_nothing(read, encoding, ending):
    assert read(LINES.replace("\n", ending).encode(encoding)) == read(LINES)


def test_a_code_page_of_another_script_is_detected(read):
    text = "Постройте город на равнине, и защищайте его от варваров всеми силами."  # noqa: RUF001
    assert read(text.encode("cp1251"))[0].text == text


def test_ligatures_double_encoding_and_terminal_codes_are_cleaned(read):
    text = "The \ufb01rst \ufb02eet is 3Ã\u20143 and \x1b[31mred\x1b[0m, for\xadti\u200bfied\x9b.\n"
    assert read(text)[0].text.startswith("The first fleet is 3\xd73 and red, fortified")
    assert read(text)[0].text.isprintable()


def test_a_folder_is_read_in_natural_order_without_other_files(tmp_path):
    (tmp_path / "part 10.txt").write_text("Last words.")
    (tmp_path / "part 2.md").write_text("# Ships\nSail on. Land.")
    (tmp_path / "blank.txt").write_text("")
    (tmp_path / "map.png").write_bytes(b"\x89PNG\0")
    (tmp_path / "._part 2.md").write_bytes(b"\0\5\x16\7")
    found = [(sentence.id, sentence.text, sentence.section) for sentence in read_manual(tmp_path)]
    assert found == [(1, "Sail on.", "Ships"), (2, "Land.", "Ships"), (3, "Last words.", "part 10")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b" \n---\n", "empty"),
        (gzip.compress(LINES.encode(), mtime=0), "binary"),
        (random.Random(0).randbytes(5000).replace(b"\0", b"a"), "binary"),
        (LINES.encode("utf-16")[:-1], "damaged"),
        (b"PK\3\4\x14\0", "Office file: unpack it, or save it as text"),
        (rb"{\rtf1\ansi Build roads.\par}", "rich text"),
    ],
    ids=["nothing", "no words", "gzip", "noise", "cut", "docx", "rtf"],
)
def test_a_bad_file_is_refused_by_name_and_cause(read, content, cause):
    with pytest.raises(InputError, match=rf"manual\.txt: .*{cause}"):
        read(content)


def test_a_missing_file_and_an_empty_folder_are_refused(tmp_path):
    with pytest.raises(InputError, match=r"gone\.txt: no such file"):
        read_manual(tmp_path / "gone.txt")
    with pytest.raises(InputError, match="empty"):
        read_manual(tmp_path)


def test_limits(tmp_path, read, monkeypatch):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(decoding.MAX_BYTES + 1)
    for path in (tmp_path / "huge.txt", tmp_path):
        with pytest.raises(InputError, match="limit of 64 MiB"):
            read_manual(path)
    monkeypatch.setattr(outline, "MAX_SENTENCES", 2)
    with pytest.raises(InputError, match="limit of 2 sentences"):
        read(LINES)


@pytest.mark.parametrize(
    ("name", "piece", "count", "cause"),
    [
        ("a.md", "|a|b|\n", markup.MAX_MARKS // 4 + 1, "500,000 lines and marks"),
        ("a.html", "<p>a", markup.MAX_TAGS + 1, "1,000,000 tags"),
        ("a.html", "<div>a", markup.MAX_NESTING + 1, "10,000 tags are open"),
        ("a.md", "Go on. ", outline.MAX_SENTENCES + 2, "1,000,000 sentences"),
    ],
)
def test_a_file_past_a_limit_is_refused_before_it_is_parsed(read, monkeypatch, name, piece, count, cause):
    monkeypatch.delattr(markup, "MarkdownIt")
    monkeypatch.delattr(markup, "LexborHTMLParser")
    with pytest.raises(InputError, match=cause):
        read(piece * count, name)


def test_tags_that_close_or_need_not_are_not_nested(read, monkeypatch):
    monkeypatch.setattr(markup, "MAX_NESTING", 3)
    assert len(read("<div><p>Go<br><img src=a><svg><path/></svg></div>" * 9, "a.html")) == 9


def test_a_folders_limits_count_all_its_files_but_hidden_ones(tmp_path, monkeypatch):
    (tmp_path / ".git").mkdir()
    for name in ("a.txt", "b.txt", ".git/c.txt"):
        (tmp_path / name).write_text("Go.\nStop.\n")
    monkeypatch.setattr(files, "MAX_FILES", 2)
    assert len(read_manual(tmp_path)) == 4
    monkeypatch.setattr(outline, "MAX_SENTENCES", 3)
    with pytest.raises(InputError, match="limit of 3 sentences"):
        read_manual(tmp_path)
    (tmp_path / "map.png").touch()
    with pytest.raises(InputError, match="more than 2 files"):
        read_manual(tmp_path)


@pytest.mark.parametrize(
    ("declared", "encoding", "text"),
    [("windows-1250", "cp1250", "Łódź"), ("Shift_JIS", "sjis", "都市"), ("ISO-8859-1", "cp1252", "cœur")]
    + [(wrong, "cp1252", "café") for wrong in ("utf-8", "utf-16", "hex", "nonsense")],
)
def test_a_page_is_read_in_the_code_page_that_it_declares(read, declared, encoding, text):
    page = f'<meta http-equiv="Content-Type" content="text/html; charset={declared}"><p>{text}</p>'
    assert read(page.encode(encoding), "a.html")[0].text == text


def test_front_matter_may_have_spaces_at_its_line_ends(read):
    assert [found.text for found in read("--- \ntitle: x \n--- \nGo.", "a.md")] == ["Go."]


def test_words_and_stems():
    assert words("Mech. Inf.'s A_2, CAFÉ") == ["mech", "inf", "s", "a", "2", "café"]
    assert stems(["irrigation", "irrigate", "cities"]) == ["irrig", "irrig", "citi"]


@given(st.text("".join(map(chr, range(128)))) | st.text("aZ9_ -.éİß²都\u0301\xa0"))
def test_words_are_the_runs_of_letters_and_digits(text):
    assert words(text) == [run.lower() for run in WORD.findall(text)]


PIECES = [
    "Word",
    "word",
    " ",
    "\n",
    "\n\n",
    "\f",
    ". ",
    "-\n",
    "- ",
    "1. ",
    "===",
    "|",
    "# ",
    "<table>",
    "<tr>",
]
PIECES += ["<td>", "<th>", "<h2>", "</h2>", "<nav>", "\xad", "\ufb01", "Q: ", "?", "\t", "\x85", "\x1b", "7"]
PIECES += [
    "</table>",
    "<caption>",
    "<br>",
    "<pre>",
    "&#0;",
    "&#27;",
    "---",
    "> ",
    "```",
    "\u2028",
    "\u0301",
    "İ",
    "²",
]


@given(
    st.binary(max_size=200) | st.lists(st.sampled_from(PIECES), max_size=60).map("".join),
    st.sampled_from(["a.txt", "a.md", "a.html"]),
)
def test_any_file_gives_clean_sentences_or_a_refusal(read, content, name):
    try:
        sentences = read(content, name)
    except InputError:
        return
    assert [sentence.id for sentence in sentences] == sorted({sentence.id for sentence in sentences})
    for sentence in sentences:
        assert words(sentence.text)
        assert sentence.text == " ".join(sentence.text.split())
        assert "\x1b" not in sentence.text + sentence.section


@pytest.mark.skipif(not WIKI.is_dir(), reason="the wiki's manual is not beside the checkout")
def test_the_wiki_reads_as_clean_sentences():
    sentences = read_manual(WIKI)
    text = " ".join(sentence.text for sentence in sentences)
    assert len(sentences) > 900
    assert not any(junk in text for junk in ("<", "&nbsp", "Ã", "â€", "\xa0", ".png", "background"))
    assert all(sentence.section for sentence in sentences)
    assert sum(len(words(sentence.text)) < 3 for sentence in sentences) < 0.05 * len(sentences)
    assert not any(sentence.text.endswith(("Mech.", "Mfg.")) for sentence in sentences)
