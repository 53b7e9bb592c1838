from civreader.retrieval.speed import indexing_cost


def test_a_large_manual_is_indexed_in_little_memory(manual):
    cost = indexing_cost(manual("Ships sail far.", "Towns grow on plains."), 20_000, "bm25")
    assert 10 < cost["megabytes"] < 200
