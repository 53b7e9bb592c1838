"""The manual's own words, each with a pattern of the ways in which players say it."""

SYNONYMS = {
    # What a question asks about a thing.
    "costs shields": r"price\w*|expensive|cheap\w*|how much (is|are|for)",
    "upkeep": r"maintenance|to (support|keep|run)|(costs?|pay) .*(per|a|each|every) turn",
    "requires the technology": r"needs?|needed|prereq\w*|(what|which) (unlocks|techs?|technology|advance)"
    r"|(must|have to) (I |you )?(research|discover|learn|know)|when can (I|you) (build|make|get)",
    "requires prerequisites": r"comes? before|path to|how (do I|to|can I) (get(?! rid)|unlock|reach)",
    "unlocks": r"(what|which) .*(allows?|enables?|unlock|gives? me)|once I (have|get|know)",
    "obsolete": r"expires?|(go |goes )?out of date|outdated|obsoletes|stops? working",
    "increases": r"what (does|do) (?!I\b).* do\b|good for|effects? of|benefits? of|point of|boosts?",
    "produces": r"yields?|output of|production of",
    "bulbs cost": r"how long .*research",
    "attack defense strength": r"stats|statistics|strong|powerful|(attack|defen[cs]e) of",
    "hit points": r"hp|hitpoints|health|tough",
    "speed movement points": r"fast|quick|moves",
    "carry": r"capacity|fit (on|in)",
    # Things.
    "gold": r"money|cash|coins?",
    "technology": r"techs?",
    "defense": r"defence",
    "regain hit points": r"heal\w*|repair\w*",
    "city": r"towns?",
    "military unit": r"soldiers?|army|troops",
    "ship sea": r"boats?",
    "aircraft": r"(air|aero)?planes?",
    "nuclear": r"nukes?",
    "armor": r"tanks?|armour",
    "harbor": r"harbours?",
    "village": r"huts?",
    "disorder": r"riot\w*|unrest",
    "tile": r"squares?",
}
