"""A character-level LSTM language model of a manual. Needs the extra `lm`."""

from civreader.manual.extras import needing_extra

with needing_extra("lm"):
    import torch  # noqa: F401
