"""Players' questions, graded answers from the default manual, and the comparison of retrievers on them."""
