import textwrap

from hypothesis import given
from hypothesis import strategies as st

from civreader.manual import words

PROSE = """\
Land Forces
===========

Holding ground

Put two Mech. Inf. in each border town, e.g. the ones by the forti-
fied pass. They shield your whole civilization. Keep the sea-
going ships at home, as sea-going ships sink. You will need:
- walls around every town that the enemy is able to reach
  within two turns
- spare gold

Appendix
"""


def test_wrapped_prose(read):
    section = "Land Forces > Holding ground"
    assert [(sentence.text, sentence.section) for sentence in read(PROSE)] == [
        ("Put two Mech. Inf. in each border town, e.g. the ones by the fortified pass.", section),
        ("They shield your whole civilization.", section),
        ("Keep the sea-going ships at home, as sea-going ships sink.", section),
        ("You will need:", section),
        ("walls around every town that the enemy is able to reach within two turns", section),
        ("spare gold", section),
        ("Appendix", "Land Forces"),
    ]


def test_a_paragraph_on_each_line_is_split(read):
    assert [sentence.text for sentence in read("Dig. Then wait.\nSail west. Land there.\n")] == [
        "Dig.",
        "Then wait.",
        "Sail west.",
        "Land there.",
    ]


def test_a_number_that_ends_a_wrapped_sentence_is_no_bullet(read):
    text = "A town without water never grows past a size of\n8. Water it before it is\nthere.\n"
    assert read(text)[0].text.endswith("a size of 8.")


def test_pages_lose_their_headers_and_numbers_but_no_text(read):
    bodies = [
        "Roads are good. They let a horse and its rider\nget to the far",
        "coast by night. Mines are\nslow.",
        "Rest.",
    ]
    text = "\f".join(
        f"A Field Guide\n\n{body}\n\n- {number} -\n" for number, body in enumerate(bodies, start=7)
    )
    assert [(sentence.text, sentence.page) for sentence in read(text)] == [
        ("Roads are good.", 1),
        ("They let a horse and its rider get to the far coast by night.", 1),
        ("Mines are slow.", 2),
        ("Rest.", 3),
    ]


sentences = st.lists(
    st.sampled_from(["ship", "Mech. Inf.", "the", "river", "12", "well-fed"]), min_size=1, max_size=12
).map(lambda chosen: f"Take {' '.join(chosen)} home.")


@given(
    st.lists(st.lists(sentences, min_size=1, max_size=3).map(" ".join), min_size=1, max_size=3),
    st.integers(30, 90),
)
def test_wrapping_loses_no_words(read, paragraphs, width):
    text = "\n\n".join(textwrap.fill(paragraph, width, break_on_hyphens=False) for paragraph in paragraphs)
    assert words(" ".join(sentence.text for sentence in read(text))) == words(text)
