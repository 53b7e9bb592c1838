import csv
import gzip
import io

import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st

from civreader.errors import InputError
from civreader.retrieval import corpus as corpora
from civreader.retrieval.corpus import read_corpus, read_topics
from civreader.retrieval.ids import respelt
from civreader.retrieval.trec import qrels_text, read_judgments, read_run, run_lines

CORPORA = {
    "a.sgml": '<DOC>\n<DOCNO> d1 </DOCNO><TEXT>Hills, "mines"\n&amp; x < 3</TEXT></DOC>'
    "<doc><docno>07</docno></doc>",
    "a.tsv": 'd1\tHills, "mines" & x < 3\n07\t\n',
    "b.tsv": 'Text\tDoc ID\r\n"Hills, ""mines"" & x < 3"\td1\r\n\t\r\n\t07\r\n',
    "a.csv": 'My corpus;\n\nid;text\nd1;"Hills, ""mines""\n& x < 3"\n07;\n',
    "a.jsonl": '{"_id": "d1", "text": "Hills, \\"mines\\" & x < 3", "more": []}\n\n'
    '{"docno": "07", "contents": null}',
    "a.json": '{"data": [\n{"id": "d1", "text": "Hills, \\"mines\\" & x < 3"},\n{"id": "07", "text": NaN}]}',
    "b.json": '{"d1": {"text": "Hills, \\"mines\\" & x < 3", "metadata": {}}, "07": null}',
    "c.json": '{"id": {"0": "d1", "1": "07"}, "text": {"0": "Hills, \\"mines\\" & x < 3", "1": null}}',
    "a.xml": '<?xml version="1.0"?>\n<docs><doc id="d1"><![CDATA[Hills, "mines" & x < 3]]><!-- no --></doc>'
    "<doc id='07'/></docs>",
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", CORPORA)
def test_corpora(write, name, encoding):
    corpus = read_corpus(write(CORPORA[name], name, encoding))
    assert corpus.names == ["d1", "07"]
    assert [sentence.text for sentence in corpus.sentences] == ['Hills, "mines" & x < 3', ""]


@pytest.mark.parametrize("name", CORPORA)
def test_a_corpus_keeps_its_ids_under_any_name_and_packed(write, tmp_path, name):
    (tmp_path / "packed").write_bytes(gzip.compress(CORPORA[name].encode()))
    assert read_corpus(write(CORPORA[name], "a.txt")).names == ["d1", "07"]
    assert read_corpus(tmp_path / "packed").names == ["d1", "07"]


def test_a_folder_of_documents(write, tmp_path, caplog):
    write("<DOC><DOCNO>x</DOCNO>Ships.</DOC>", "10.txt")
    write('{"_id": "y", "title": "Temple", "text": null}', "9.jsonl")
    write('{"_id": "q1", "text": "ships?"}', "queries.jsonl")
    write("About this corpus.", "README")
    corpus = read_corpus(tmp_path)
    assert (corpus.names, [found.text for found in corpus.sentences]) == (["y", "x"], ["Temple", "Ships."])
    assert "README, queries.jsonl" in caplog.text
    write("x\tAgain.", "11.tsv")
    with pytest.raises(InputError, match=r"11\.tsv, line 1: repeated document id x, .*10\.txt"):
        read_corpus(tmp_path)


@pytest.mark.parametrize(
    "text", ["One.\n\nThree.\n", "[Note] one, two.\n\nYes, three.", "1.\tOne.\n\n2.\tTwo."]
)
def test_a_manual_is_a_corpus_and_is_said_to_be(write, tmp_path, caplog, text):
    assert read_corpus(write(text)).names == ["1", "3"]
    assert "read as a manual" in caplog.text
    assert read_corpus(tmp_path).names == ["1", "2"]


def test_a_stray_quotation_mark_swallows_nothing(write):
    assert read_corpus(write('1\t"Go\n2\ton"\n', "a.tsv")).names == ["1", "2"]


@pytest.mark.parametrize(
    "text",
    [
        "<top>\n<num> Number: 7\n<title> walls, moats\n<desc> Description:\nMore.\n</top>",
        "<top><num>7</num><title>\nwalls, moats\n</title></top>",
        "7\twalls, moats",
        'id\ttext\n7\t"walls,\nmoats"',
        'query_id,query\n7,"walls, moats"',
        '{"qid": 7, "query": "walls, moats"}',
        "#my topics\n7\twalls, moats",
        "7:walls, moats\n",
        "topic\tnarrative\ttitle\tquery\n7\tMore.\tForts\twalls, moats",
        '{"id": 7, "title": "Forts", "text": "walls, moats"}',
        '[{"query_id": 7, "title": "walls, moats", "text": null, "description": "More."}]',
        '{\n "7": "walls, moats"\n}',
        '{"7": {"title": "walls, moats", "narrative": "More."}}',
        '<topics><topic number="7" type="x"><query>walls, <b>moats</b></query>'
        "<question>?</question></topic></topics>",
        '<?xml version="1.0"?><!-- <topic> --><topic id="7">walls, moats</topic>',
        "<top lang=en><num>7</num><EN-title>walls, moats</EN-title></top>",
        "<parameters><query><number>7</number><text>walls, moats</text></query></parameters>",
    ],
)
def test_topics(write, text):
    assert read_topics(write(text)) == {"7": "walls, moats"}


def test_a_topics_field_can_be_chosen(write):
    path = write("<top>\n<num> Number: 7\n<title> walls\n<desc> Description:\nMore.\n<narr>No.</top>")
    assert read_topics(path, field="description") == {"7": "More."}
    with pytest.raises(InputError, match="line 1: the summary is missing"):
        read_topics(path, field="summary")


def test_a_topic_is_renamed_only_where_one_can_be_meant():
    spelt = dict.fromkeys(["051", "MB002", "3.0", "q4", "05", "5", "dev6", "a7", "b7", "Walls"], 0)
    known = ["51", "2", "3", "Q04", "5", "test6", "7", "walls"]
    assert list(respelt("run", spelt, known)) == [
        "51",
        "2",
        "3",
        "Q04",
        "05",
        "5",
        "dev6",
        "a7",
        "b7",
        "walls",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "1 0 a 2\n1 0 b 0\n",
        "# by Ann\n 1\t0 a\t 2\n\n1\t0  b\t0",
        "query-id\tcorpus-id\tscore\n1\ta\t2\n1\tb\t0\n",
        "Round 2\t\t\nQuery ID\tDoc ID\tGrade\n1\ta\t2\n1\tb\t0\n",
        "#query, document, grade\n1 0 a 2 # sure\n#\n  #1 0 c 1\n1 0 b 0",
        "#docno,grade,qid\na,2,1\n#later\nb,0,1",
        '{\n  "1": {\n    "a": 2,\n    "b": 0\n  }\n}',
        '[["1", "a", 2], ["1", "b", 0]]',
        "1\ta\t2\t\n1\tb\t0\t\n",
        "1,0,a,2.0,,\n1,0,b,0,,\n,,,,,\n",
        '{"query_id": 1, "doc_id": "a", "relevance": 2}\n{"query_id": 1, "doc_id": "b", "relevance": 0}',
    ],
)
def test_judgments(write, text):
    assert read_judgments(write(text)) == {"1": {"a": 2, "b": 0}}


IDS = st.sampled_from(["q", "id", "score", "1", "Q0"]) | st.text("aé1,;.-_/:", min_size=1, max_size=4)


def by_query(values):
    return st.dictionaries(IDS, st.dictionaries(IDS, values, min_size=1, max_size=3), min_size=1, max_size=3)


@given(by_query(st.integers(-2, 3)), by_query(st.sampled_from([2.5, -1.0, 0.0, 1e-7])))
@example({"1,": {",": 0}}, {"q": {"id": 2.5}})
def test_written_judgments_and_runs_read_back(write, judgments, run):
    assert read_judgments(write(qrels_text(judgments))) == judgments
    assert read_run(write("".join(run_lines(*answer, "tag") for answer in run.items()))) == run


@given(
    st.lists(st.text(' \t\n,;"#aé1', max_size=12), min_size=1, max_size=4),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["utf-8-sig", "utf-16", "cp1252"]),
)
@example(["\t"], ",", csv.QUOTE_MINIMAL, "utf-8-sig")
def test_topics_read_back_as_a_spreadsheet_saves_them(write, questions, delimiter, quoting, encoding):
    # The delimiter is told by most lines, and a tab after a line break can look like another row.
    assume(sum("\t" in question for question in questions) <= ("\n" not in "".join(questions)))
    topics = {f"t{number}": f"Why {question}" for number, question in enumerate(questions)}
    sheet = io.StringIO()
    csv.writer(sheet, delimiter=delimiter, quoting=quoting).writerows([("id", "text"), *topics.items()])
    found = read_topics(write(sheet.getvalue(), "a.csv", encoding), encoding)
    assert found == {name: " ".join(question.split()) for name, question in topics.items()}


def test_too_many_documents_are_refused(write, monkeypatch):
    monkeypatch.setattr(corpora, "MAX_RECORDS", 1)
    with pytest.raises(InputError, match="limit of 1 documents"):
        read_corpus(write(CORPORA["a.tsv"], "a.tsv"))


@given(st.sampled_from(sorted(CORPORA)), st.data())
def test_a_damaged_corpus_is_read_or_refused(tmp_path, damaged, name, data):
    (tmp_path / name).write_bytes(data.draw(damaged(CORPORA[name].encode())))
    try:
        corpus = read_corpus(tmp_path / name)
    except InputError as error:
        assert name in str(error)
    else:
        assert len(set(" ".join(corpus.names).split())) == len(corpus.sentences)


@pytest.mark.parametrize(
    "text",
    ["1 Q0 a 1 2.5 x", "1\tQ0\ta\t1\t  2.5\tx", "1;Q0;a;1;2,5;x", '{"qid": 1, "docno": "a", "score": 2.5}'],
)
def test_runs(write, text):
    assert read_run(write(text)) == {"1": {"a": 2.5}}


@pytest.mark.parametrize(
    "text",
    [
        "#bm25\n1 Q0 b 2 1 my second try\n1 Q0 a 1 2 x",
        "1 Q0 a 1 2\n1 Q0 b 2 1",
        "1\ta\t1\n1\tb\t2\n2\tc\t1",
        "1,a,0.0\n1,b,1.0",
        "1 a 9\n1 b 4",
        "1\ta\t2\n1\tb\t1",
        "1\ta\t1\t7.5\n1\tb\t2\t3.5",
        "qid,docno,rank\n1,b,2\n1,a,1",
        "qid,docno,score\n1,b,1\n1,a,2",
        ",qid,docid,docno,rank,score,query\n0,1,77,a,0,2.5,two words\n1,1,78,b,1,1.5,two words",
        '{"1": {"b": 1.5, "a": 2.5}}',
        '{"1": ["a", "b"]}',
        '{"1": [["a", 2.5], ["b", 1.5]]}',
        '{"qid": 1, "hits": [{"docid": "b", "rank": 2}, {"docid": "a", "rank": 1}]}',
    ],
)
def test_scores_and_ranks_give_the_same_order(write, text):
    scores = read_run(write(text))["1"]
    assert scores.keys() == {"a", "b"}
    assert scores["a"] > scores["b"]


def test_scores_that_rise_with_the_rank_bring_a_warning(write, caplog):
    assert read_run(write("1 Q0 a 1 1 x\n1 Q0 b 2 2 x")) == {"1": {"a": 1, "b": 2}}
    assert "as ranks or distances would" in caplog.text


@pytest.mark.parametrize(
    ("read", "name", "text", "message"),
    [
        (
            read_run,
            "f",
            "1 Q0 a 1 2 x\n2 Q0 a 1 2 x\n1 Q0 a 2 1 x",
            "line 3: repeated document id a.* line 1",
        ),
        (read_run, "f", "1 Q0 a 1 2 x\n1 Q0 b", "line 2: malformed"),
        (read_run, "f", "1 Q0 a 1 nan x", "line 1: the score must be a number"),
        (read_run, "f", "1 0 a 1", "line 1: malformed"),
        (read_run, "f", "1 a 2\n1 b 1\n1 c 3", "the third column looks like ranks"),
        (read_run, "f", "1 a 3\n1 b 3\n1 c 7", "the third column looks like ranks"),
        (read_judgments, "f", '{"1": {"a": 1, "a": 0}}', "line 1, at '1 > a': repeated"),
        (read_judgments, "f", '{"1": {"a": {"b": 1}}}', "line 1, at '1 > a': the grade is missing"),
        (read_judgments, "f", "1 0 a high", "line 1: the grade must be a whole number"),
        (read_corpus, "f", '{"id": 1, "text": "a", "Text": "b"}', "line 1: both 'text' and 'Text' could be"),
        (read_judgments, "f", "1 0 a 1\n\n1 0 a 0", "line 3: repeated"),
        (read_judgments, "f", "1 0 a 1\n1 0 1", "line 2: malformed"),
        (read_judgments, "f", "1 0 a 0.5", "line 1: the grade must be a whole number"),
        (read_judgments, "f", '{"qid": 1, "docno": "a"}', "line 1: the grade is missing"),
        (read_topics, "f", "1\ta\n1\tb", "line 2: repeated topic id 1"),
        (read_topics, "f", "a b\tc", "line 1: the id must be one printable word"),
        (read_topics, "f", "<top><num>1</num></top>", "line 1: the query, text, title.* is missing"),
        (read_topics, "f", "\n", "empty"),
        (read_corpus, "f", "<DOC><DOCNO>1</DOCNO></DOC>\n<DOC><DOCNO>1</DOCNO></DOC>", "line 2: repeated"),
        (read_corpus, "f", "<DOC><DOCNO>1</DOCNO></DOC>\n<DOC><DOCNO>2</DOCNO>cut", "line 2: .*never closed"),
        (read_corpus, "f.jsonl", '{"id": 1, "text": "a"}\n{"id": 2', "line 2: not valid JSON"),
        (read_corpus, "f.tsv", "1\ta\nb\n", "line 2: malformed"),
    ],
)
def test_refusals_name_file_line_and_cause(write, read, name, text, message):
    with pytest.raises(InputError, match=f"/{name}[,:] {message}"):
        read(write(text, name))


PIECES = [
    "1",
    "a",
    "id",
    "text",
    "qid",
    "score",
    *' \t\n,;"{}:#',
    "<top>",
    "</top>",
    "<num>",
    "<title>",
    "1e999",
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_is_read_or_refused(write, text):
    path = write(text, "a.tsv")
    for read in (read_topics, read_judgments, read_run):
        try:
            assert all(name.split() == [name] for name in read(path))
        except InputError as error:
            assert str(path) in str(error)
