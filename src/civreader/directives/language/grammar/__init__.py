"""From tagged words to directives: conditions, clauses, mood and deeds."""
