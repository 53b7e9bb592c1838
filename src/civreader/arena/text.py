"""Agents' names and errors, kept as text in a terminal, in Markdown and in a spreadsheet."""

import re

FORMULA_SIGNS = ("=", "+", "-", "@")


def printable(text: str) -> str:
    """`text` on one line, with control characters spelled out so that a terminal does not obey them."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def markdown_cell(text: str) -> str:
    return re.sub(r"[\\`*_|<>\[\]&~$]", r"\\\g<0>", printable(text))


def spreadsheet_cell(text: str) -> str:
    return ("'" if text.lstrip().startswith(FORMULA_SIGNS) else "") + printable(text)
