import bz2
import gzip
import io
import lzma
import random
import zipfile
from pathlib import Path

import pytest
import pyzstd
from hypothesis import given
from hypothesis import strategies as st

import civreader
from civreader import files
from civreader.errors import InputError
from civreader.manual import decoding, outline, read_manual, words
from civreader.manual.formats import markup, webpage

WIKI = Path(__file__).parents[3] / "shared/data/wiki-manual"
LINES = "Found the café \u2013 by a river.\n\nMech. Inf. hold the “gate”.\nRoads\n"


def zipped(**members):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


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


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "Постройте город на равнине, и защищайте его от варваров всеми силами."),  # noqa: RUF001
        ("cp1251", "Храм (Temple) стоит 40 shields и успокаивает Settlers."),
        ("cp1250", "Świątynia uspokaja mieszkańców, a żołnierze bronią wzgórza przez całą noc."),
        ("cp1250", "Dělníci staví silnice přes řeku a zavlažují pole, aby město rychleji rostlo."),
        ("gbk", "工人可以修建道路和灌溉农田。"),
        ("ascii", "Write ~{ab~} or +AGE- here."),
    ],
)
def test_a_code_page_is_detected(read, encoding, text):
    assert read(text.encode(encoding))[0].text == text


def test_a_guess_is_announced_and_can_be_overruled(read, tmp_path, caplog):
    read("Café.")
    assert not caplog.text
    read("30° costs £5".encode("cp1252"))
    assert "manual.txt: read as " in caplog.text
    for path in (tmp_path, tmp_path / "manual.txt"):
        assert read_manual(path, encoding="latin-1")[0].text == "30° costs £5"
    for encoding, cause in [
        ("utf-8", "not utf-8"),
        ("hex", "unknown encoding"),
        ("x", "unknown encoding 'x'"),
    ]:
        with pytest.raises(InputError, match=cause):
            read_manual(tmp_path, encoding=encoding)


def test_an_accent_late_in_a_long_file_counts(tmp_path):
    (tmp_path / "a").write_text("Go west.\n" * 50_000 + "Café.", encoding="utf-8")
    assert decoding.read_text(tmp_path / "a").endswith("Café.")


@pytest.mark.parametrize(
    "pack", [gzip.compress, bz2.compress, lzma.compress, pyzstd.compress, lambda data: zipped(a=data)]
)
def test_a_packed_file_is_unpacked_within_the_limit(read, monkeypatch, pack):
    packed = pack(b"# Ships\n" + b"Sail *on*.\n\n" * 2)
    assert [(found.section, found.text) for found in read(packed, "a.md.gz")] == [("Ships", "Sail on.")] * 2
    with pytest.raises(InputError, match="cut short"):
        read(packed[:-9])
    monkeypatch.setattr(decoding, "MAX_BYTES", 2_000)
    with pytest.raises(InputError, match="larger than the limit"):
        read(pack(b"Go.\n" * 501))


def test_a_folder_has_rst_and_files_without_a_suffix_and_names_the_rest(tmp_path, caplog):
    (tmp_path / "README").write_text("Read me.")
    (tmp_path / "README.ships").write_text("Sail.")
    (tmp_path / "war.rst").write_text("War\n===\n\nFight *well*.")
    (tmp_path / "program").write_bytes(b"\x7fELF\2\1" + bytes(99))
    (tmp_path / "rules.docx").write_bytes(zipped(a=b"", b=b""))
    (tmp_path / "loop").symlink_to(tmp_path)
    assert [found.text for found in read_manual(tmp_path)] == ["Read me.", "Sail.", "Fight well."]
    assert caplog.text.endswith(": loop, program, rules.docx\n")


def test_other_scripts_end_their_sentences(read):
    texts = ["工人修路。", "士兵守城。", "सड़क बनाओ।", "शहर बसाओ।"]
    assert [found.text for found in read(f"{texts[0]}{texts[1]}\n\n{texts[2]} {texts[3]}", "a.md")] == texts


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
        (gzip.compress(LINES.encode(), mtime=0)[:-9], "cut short"),
        (random.Random(0).randbytes(5000).replace(b"\0", b"a"), "binary"),
        (LINES.encode("utf-16")[:-1], "damaged"),
        (zipped(a=b"", b=b""), "Office file or an archive of several files"),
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
        ("a.html", "<p>a", webpage.MAX_TAGS + 1, "1,000,000 tags"),
        ("a.html", "<div>a", webpage.MAX_NESTING + 1, "10,000 tags are open"),
        ("a.md", "Go on. ", outline.MAX_SENTENCES + 2, "1,000,000 sentences"),
    ],
)
def test_a_file_past_a_limit_is_refused_before_it_is_parsed(read, monkeypatch, name, piece, count, cause):
    monkeypatch.delattr(markup, "MarkdownIt")
    monkeypatch.delattr(webpage, "LexborHTMLParser")
    with pytest.raises(InputError, match=cause):
        read(piece * count, name)


def test_tags_that_close_or_need_not_are_not_nested(read, monkeypatch):
    monkeypatch.setattr(webpage, "MAX_NESTING", 3)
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
    [("windows-1250", "cp1250", "Łódź"), ("Shift_JIS", "sjis", "都市"), ("ISO-8859-1", "cp1252", "cœur")],
)
def test_a_page_is_read_in_the_code_page_that_it_declares(read, declared, encoding, text):
    page = f'<meta http-equiv="Content-Type" content="text/html; charset={declared}"><p>{text}</p>'
    assert read(page.encode(encoding), "a.html")[0].text == text


def test_front_matter_may_have_spaces_at_its_line_ends(read):
    assert [found.text for found in read("--- \ntitle: x \n--- \nGo.", "a.md")] == ["Go."]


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
    "<sup>",
    "<td rowspan=2>",
    "<th colspan=2>",
    "[^1]",
    ".. x:: ",
    ":a:`",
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
    st.sampled_from(["a.txt", "a.md", "a.html", "a.rst"]),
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


def test_an_agent_reads_its_manual_in_the_encoding_given(tmp_path):
    (tmp_path / "a.txt").write_text("Siej żyto.", encoding="cp852")
    assert civreader.agent("text", manual=tmp_path / "a.txt", encoding="cp852").manual[0].text == "Siej żyto."
    with pytest.raises(InputError, match="unknown encoding 'polish'"):
        civreader.agent("random", encoding="polish")
