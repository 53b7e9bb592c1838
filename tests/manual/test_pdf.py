import pytest
from hypothesis import given
from hypothesis import strategies as st

from civreader.errors import InputError
from civreader.manual import words
from civreader.manual.formats import pdf as reader
from civreader.manual.formats import pdf_text


def pdf(pages, *, encrypted=False):
    """A PDF from each page's (font size, height on the page, text) lines."""
    kids = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(pages)))
    shared = "/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}{shared}>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for lines in pages:
        stream = "\n".join(f"BT /F {size} Tf 72 {height} Td ({text}) Tj ET" for size, height, text in lines)
        objects.append(f"<</Type/Page/Parent 2 0 R/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream")
    body, offsets = "%PDF-1.4\n", []
    for number, content in enumerate(objects, start=1):
        offsets.append(len(body))
        body += f"{number} 0 obj\n{content}\nendobj\n"
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>/ID[<01><01>]"
    table = "".join(f"{offset:010} 00000 n \n" for offset in offsets)
    trailer = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R{lock if encrypted else ''}>>"
    index = f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n{table}"
    return f"{body}{index}{trailer}\nstartxref\n{len(body)}\n%%EOF".encode()


# \256 is the ligature fi in a font's standard encoding.
PAGES = [
    [
        (9, 760, "Part one: the land 11"),
        (18, 700, "Farming"),
        (11, 670, r"Water the \256elds before you move on, because irri-"),
        (11, 656, "gation feeds a town. A fed town sends its Mech. Inf."),
        (11, 642, "far away to guard the long and the"),
        (9, 40, "Field Guide"),
    ],
    [
        (9, 760, "Part two: the sea 12"),
        (11, 700, "narrow passes of the realm until the winter comes"),
        (11, 660, "Nothing grows on ice, however long you may wait."),
        (18, 620, "Sailing"),
        (11, 590, "Stay close to the shore in a small boat."),
        (9, 40, "Field Guide"),
    ],
]


def test_sentences_sections_and_pages(read):
    assert [(sentence.text, sentence.section, sentence.page) for sentence in read(pdf(PAGES), "a.pdf")] == [
        ("Water the fields before you move on, because irrigation feeds a town.", "Farming", 1),
        (
            "A fed town sends its Mech. Inf. far away to guard the long and the"
            " narrow passes of the realm until the winter comes",
            "Farming",
            1,
        ),
        ("Nothing grows on ice, however long you may wait.", "Farming", 2),
        ("Stay close to the shore in a small boat.", "Sailing", 2),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf([[], []]), "scanned"),
        (pdf(PAGES, encrypted=True), "encrypted"),
        (pdf(PAGES)[:60], "damaged"),
        (b"Just text.", "not a PDF"),
        (pdf([]), "no pages"),
    ],
    ids=["scanned", "encrypted", "cut", "text", "empty"],
)
def test_refusals(read, content, cause):
    with pytest.raises(InputError, match=rf"a\.pdf: .*{cause}"):
        read(content, "a.pdf")


@pytest.mark.parametrize(
    ("library", "cause"),
    [
        ("raise ImportError('libpdfium.so is missing')", "failed, .*libpdfium.so is missing"),
        ("import os; os.kill(os.getpid(), 9)", "ended by signal 9"),
    ],
)
def test_a_reader_that_fails_does_not_blame_the_file(read, tmp_path, monkeypatch, library, cause):
    (tmp_path / "pypdfium2.py").write_text(library)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(InputError, match=cause) as refusal:
        read(pdf(PAGES), "a.pdf")
    assert "damaged" not in str(refusal.value)


def test_a_page_that_outgrows_the_memory_allowed_is_refused(read, monkeypatch):
    monkeypatch.setattr(pdf_text, "MAX_MEMORY", 128 * 2**20)
    assert read(pdf(PAGES), "a.pdf")
    with pytest.raises(InputError, match="unpacks to more than 128 MiB"):
        read(pdf([[(1, 9, "a")] * 500_000]), "a.pdf")


@pytest.mark.parametrize("limit", ["MAX_PAGES", "MAX_CHARACTERS"])
def test_a_long_pdf_is_refused(monkeypatch, limit):
    monkeypatch.setattr(pdf_text, limit, 1)
    with pytest.raises(InputError, match="longer than the limit of 1 "):
        list(pdf_text._pages(pdf(PAGES)))


@given(st.data())
def test_a_damaged_pdf_gives_clean_sentences_or_a_refusal(read, damaged, monkeypatch, data):
    # In this process, since starting another for each example would take most of the time.
    monkeypatch.setattr(reader, "read_pages", lambda content, path: list(pdf_text._pages(content)))
    try:
        sentences = read(data.draw(damaged(pdf(PAGES))), "a.pdf")
    except InputError:
        return
    assert all(words(sentence.text) and sentence.page in (1, 2) for sentence in sentences)
