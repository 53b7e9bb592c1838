"""Text whose only structure is its layout: plain files, and the lines of a PDF."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from civreader.manual.decoding import clean
from civreader.manual.formats.pages import FULL_STOP, Line, without_furniture
from civreader.manual.outline import LONGEST_TITLE, Outline, split
from civreader.manual.terms import OTHER_STOPS, WORD

_BULLET = re.compile(r"\s*(?:[-*+\u2022\u2013\u25aa\u25cf\u25e6\uf0b7]|\(?\d{1,2}[.)])\s+")
_UNDERLINE = re.compile(r"\s*([-=~])\1{2,}")
_CLAUSE_END = re.compile(rf"[.!?,;{OTHER_STOPS}]\W*$")
_QUESTION = re.compile(r"Q[.:] (.*\?)")
_COMPOUND = re.compile(r"(?<![^\W_])[^\W_]+-[^\W_]+")
_HYPHENATED = re.compile(r"(?<![^\W_])([^\W_]+)[-\xad\u2010]$")


def is_sentence_a_line(text: str) -> bool:
    """Whether few lines stop in mid-sentence, and few hold several sentences."""
    lines = [line.strip() for line in text[:200_000].split("\n")]
    filled = [line for line in lines if line]
    several = sum(len(split(line)) > 1 for line in filled)
    # Where no line starts with a capital, a small letter is no sign that a sentence goes on.
    cased = any(line[0].isupper() for line in filled)
    broken = sum(
        bool(line) and not FULL_STOP.search(line) and after[:1].islower() and (cased or ". " in line)
        for line, after in itertools.pairwise(lines)
    )
    underlined = any(_UNDERLINE.fullmatch(line) for line in filled)
    return broken <= 0.12 * len(filled) and several <= 0.4 * len(filled) and not underlined


def add_plain(outline: Outline, text: str) -> None:
    """Add wrapped prose. Form feeds, if it has any, separate its pages."""
    pages = text.split("\f")
    numbers = range(1, len(pages) + 1) if len(pages) > 1 else [None]
    lines = without_furniture(
        [
            [Line(line.rstrip().expandtabs(), number) for line in page.split("\n")]
            for number, page in zip(numbers, pages, strict=True)
        ]
    )
    add_lines(outline, list(_with_headings(lines)))


def add_lines(outline: Outline, lines: Sequence[Line]) -> None:
    """Add printed lines, joining them into paragraphs and mending words split by a hyphen."""
    vocabulary = _vocabulary(lines)
    for block in _blocks(lines):
        first = block[0]
        if first.level:
            outline.heading(first.level, " ".join(line.text for line in block), first.page)
            continue
        texts = [line.text.strip() for line in block]
        texts[0] = without_bullet(texts[0])
        _mend_hyphens(texts, vocabulary)
        parts = [(text, line.page) for text, line in zip(texts, block, strict=True) if text]
        outline.paged_paragraph(parts)


def without_bullet(text: str) -> str:
    """A list item without its dash or number."""
    return text[bullet.end() :] if (bullet := _BULLET.match(text)) else text


def _with_headings(lines: Sequence[Line]) -> Iterator[Line]:
    """Mark as headings the lines that are underlined, or are short and stand alone."""
    padded = [Line(""), *lines, Line("")]
    for before, line, after in zip(padded, lines, padded[2:], strict=False):
        text = line.text.strip()
        starts = not WORD.search(before.text) or (before.page != line.page and FULL_STOP.search(before.text))
        alone = starts and not after.text
        if not WORD.search(text):
            yield Line("")
        elif starts and (underline := _UNDERLINE.fullmatch(after.text)):
            yield replace(line, level=1 if underline[1] == "=" else 2)
        elif alone and (question := _QUESTION.fullmatch(text)):
            yield replace(line, text=question[1], level=3)
        elif alone and _is_title(text):
            yield replace(line, text=text.rstrip(":"), level=5 if line.text[0] == " " else 4)
        else:
            yield line


def _is_title(text: str) -> bool:
    short = len(text) <= LONGEST_TITLE and len(text.split()) <= (6 if text.endswith(":") else 8)
    return short and text[0].isalnum() and not text[0].islower() and not _CLAUSE_END.search(text)


def _blocks(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Group lines into headings, paragraphs, list items and table rows."""
    widths = sorted(len(line.text) for line in lines if line.text)
    width = widths[len(widths) * 9 // 10] if widths else 0
    block: list[Line] = []
    for line in lines:
        if block and not _continues(block, line, width):
            yield block
            block = []
        if line.text:
            block.append(line)
    if block:
        yield block


def _continues(block: Sequence[Line], line: Line, width: int) -> bool:
    last = block[-1]
    if not line.text or line.level != last.level:
        return False
    if line.level:
        return True
    stopped_early = len(last.text) < 0.6 * width
    if _BULLET.match(line.text):
        # A wrapped line may well start with a dash, or with the number that ends its sentence.
        in_list = _BULLET.match(block[0].text) or line.text.lstrip()[0] in "*\u2022"
        return not (in_list or stopped_early or last.text.endswith((":", ".", "!", "?")))
    first = line.text.lstrip()[0]
    return not (stopped_early and (first.isupper() or first.isdigit()))


def _vocabulary(lines: Sequence[Line]) -> Counter[str]:
    """How often each word and each hyphenated compound stands on one line."""
    texts = (clean(line.text).lower() for line in lines)
    return Counter(word for text in texts for word in WORD.findall(text) + _COMPOUND.findall(text))


def _mend_hyphens(texts: list[str], vocabulary: Counter[str]) -> None:
    """Move the rest of each word that a hyphen splits up to its line, keeping the hyphen of a compound."""
    for index in range(len(texts) - 1):
        head, tail = _HYPHENATED.search(texts[index]), WORD.match(texts[index + 1])
        if not head or not tail:
            continue
        left, right = clean(head[1]).lower(), clean(tail[0]).lower()
        both_are_words = vocabulary[left] > 1 and vocabulary[right] > 1
        cased_apart = not tail[0][0].islower() and not (head[1] + tail[0]).isupper()
        compound = not vocabulary[left + right] and (
            vocabulary[f"{left}-{right}"] or both_are_words or cased_apart or left.isdigit()
        )
        rest, _, texts[index + 1] = texts[index + 1].partition(" ")
        texts[index] = texts[index][:-1] + ("-" if compound else "") + rest
