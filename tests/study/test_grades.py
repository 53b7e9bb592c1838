from concurrent.futures import ThreadPoolExecutor

import pytest

from civreader.errors import InputError
from civreader.study.grades import add_grade, read_grades


def test_two_judges_at_once_lose_no_grade(tmp_path):
    path = tmp_path / "my gràdes" / "qrels"
    with ThreadPoolExecutor(2) as judges:
        list(judges.map(lambda number: add_grade(path, "q", str(number), 1), range(12)))
    assert read_grades(path) == {"q": {str(number): 1 for number in range(12)}}


@pytest.mark.parametrize("text", ["# by Ann\n1 0 a 1\n", "qid,docno,grade,note\n1,a,1,sure\n", "1 Q0 a 1\n"])
def test_a_file_that_holds_more_than_grades_is_left_alone(tmp_path, text):
    (tmp_path / "qrels").write_text(text)
    with pytest.raises(InputError, match="would be lost"):
        add_grade(tmp_path / "qrels", "1", "b", 2)
    assert (tmp_path / "qrels").read_text() == text


def test_grades_saved_on_windows_are_added_to(tmp_path):
    (tmp_path / "qrels").write_bytes("1\t0\ta\t1\r\n".encode("utf-16"))
    assert add_grade(tmp_path / "qrels", "1", "b", 2) == {"1": {"a": 1, "b": 2}}
