def pairs(sentences):
    return [(sentence.text, sentence.section) for sentence in sentences]


def test_html_keeps_only_text(read):
    page = """<!DOCTYPE html><title>Tab</title><style>p {color: red}</style>
    <nav><a>Home</a></nav><div role="navigation">Next</div><script>alert("x")</script><!-- note -->
    <h1>Ships</h1>Loose text<p>A <b>tri</b>reme&nbsp;sinks.<br>Mind &lt;storms&gt;.
    <h2>Ports</h2><ul><li>Build one<ul><li>or two</ul><li>Guard it</ul><h1>Land</h1><p>Walk."""
    assert pairs(read(page, "saved without a suffix")) == [
        ("Loose text", "Ships"),
        ("A trireme sinks.", "Ships"),
        ("Mind <storms>.", "Ships"),
        ("Build one", "Ships > Ports"),
        ("or two", "Ships > Ports"),
        ("Guard it", "Ships > Ports"),
        ("Walk.", "Land"),
    ]


def test_a_table_row_carries_its_column_headings_and_subject(read):
    page = """<table><tr><td><h1>Units</h1><table><tr><th>Name<th>Use
    <tr><td>Scout<td>looks<tr><td>Ram<td>Breaks gates. It is slow.</table></table>"""
    assert pairs(read(page, "a.html")) == [
        ("Name: Scout; Use: looks", "Units"),
        ("Name: Ram; Use: Breaks gates.", "Units > Ram"),
        ("It is slow.", "Units > Ram"),
    ]


def test_a_heading_that_was_never_closed_is_text(read):
    assert pairs(read("<h1>" + "Sail west today. " * 20, "a.html")) == [("Sail west today.", "")] * 20


def test_deep_nesting_is_read(read):
    assert pairs(read("<div>" * 3000 + "Deep.", "a.html")) == [("Deep.", "")]


def test_markdown(read):
    text = """---\ntitle: x\n---\n# Towns\n\nBuild *near* a [river](river.html), and\nuse `wait`. Then grow.

1. Walls
2. Moats

| Land | Food |
|---|---|
| Marsh | 1 |
"""
    assert [sentence.text for sentence in read(text, "a.md")] == [
        "Build near a river, and use wait.",
        "Then grow.",
        "Walls",
        "Moats",
        "Land: Marsh; Food: 1",
    ]
