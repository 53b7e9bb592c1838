"""From text to tagged words: phrases, names, slang and typing slips."""
