"""English into directives, and back."""

from civreader.directives.language.lexicon import Lexicon
from civreader.directives.language.manual import Reading, read
from civreader.directives.language.orders import instructions
from civreader.directives.language.saying import say, say_conditions

__all__ = ["Lexicon", "Reading", "instructions", "read", "say", "say_conditions"]
