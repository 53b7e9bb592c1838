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


def texts(sentences):
    return [sentence.text for sentence in sentences]


def test_spanned_cells_keep_their_headings_and_reach_their_rows(read):
    page = """<table><tr><th colspan=4>Fleet<tr><th rowspan=2>Unit<th rowspan=2>Class<th colspan=2>Strength
    <tr><th>attack<th>defence<tr><td>Raft<td rowspan=0>Sea<td colspan=2>1<tr><td>Cog<td rowspan=" 2">2<td>3
    <tr><td>Hulk<td>4<tbody><tr><td colspan=4>Army<tr><th>Ram<td>Land<td>5</table>"""
    assert pairs(read(page, "a.html")) == [
        ("Unit: Raft; Class: Sea; Strength attack, defence: 1", "Fleet"),
        ("Unit: Cog; Class: Sea; Strength attack: 2; Strength defence: 3", "Fleet"),
        ("Unit: Hulk; Class: Sea; Strength attack: 2; Strength defence: 4", "Fleet"),
        ("Unit: Ram; Class: Land; Strength attack: 5", "Army"),
    ]


def test_footnote_marks_go_and_exponents_stay(read):
    page = """<p>Forts hold.<sup>[1]</sup> Moats<sup><a href="#n">2</a></sup>
    help<a href="#n">[3]</a>.<sup>4,5</sup>
    Rams<sup>†</sup> break gates<sup>[citation needed]</sup>.
    The 1<sup>st</sup> has 10<sup>3</sup> km<sup>2</sup>."""
    assert texts(read(page, "a.html")) == [
        "Forts hold.",
        "Moats help.",
        "Rams break gates.",
        "The 1st has 10³ km².",
    ]
    assert texts(read("Forts hold.[^a] Go.\n\n[^a]: Mostly.", "a.md")) == ["Forts hold.", "Go.", "Mostly."]


def test_a_line_break_ends_a_sentence_unless_it_falls_inside_one(read):
    page = """<p>Dig<br>- Sow<br/><br>reap<p>dig<br>sow
    <p>Send a<br>Ram and wait<br>until dawn.<pre>Go\nStop</pre>"""
    expected = ["Dig", "Sow", "reap", "dig", "sow", "Send a Ram and wait until dawn.", "Go", "Stop"]
    assert texts(read(page, "a.html")) == expected


def test_restructured_text(read, tmp_path):
    (tmp_path / "other.txt").write_text("Secret.")
    text = f""".. a comment

.. include:: {tmp_path / "other.txt"}
.. |ship| replace:: raft

War
===

Send a :unit:`Ram` [1]_ **now**, by |ship|. See :doc:`the map <maps>` and `Peace`_.

Sea
---

.. seealso::
   :class: x

   Storms sink *ships*.

.. toctree::

   index

==== ====
Unit Cost
==== ====
Raft 10
==== ====
"""
    assert pairs(read(text, "a.rst")) == [
        ("Send a Ram now, by raft.", "War"),
        ("See the map and Peace.", "War"),
        ("Storms sink ships.", "War > Sea"),
        ("Unit: Raft; Cost: 10", "War > Sea"),
    ]
