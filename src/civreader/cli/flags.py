"""Settings whose flag has another name than their field."""

from dataclasses import dataclass
from typing import Annotated

from cyclopts import Parameter

from civreader.settings import SearchSettings

InstructFlag = Annotated[tuple[str, ...], Parameter(name="--instruct")]


@dataclass(frozen=True, kw_only=True)
class SearchFlags(SearchSettings):
    instructions: InstructFlag = SearchSettings.instructions
    """An order in English, which best follows even where it costs. Repeat it for more."""
