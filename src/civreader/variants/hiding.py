"""The rules as an agent is shown them."""

import ctypes

import numpy as np

from civreader.variants.ruleset import OUR_ROOT
from civreader.world import Rules
from civreader.world.record import address

SHOWN_STRENGTH = 2
"""Stands for the attack and for the defence of every secret unit."""


def secret_units(rules: Rules) -> list[int]:
    """None, but in a variant."""
    techs = rules.techs[: rules.tech_count]
    secret = np.flatnonzero(techs["name"][techs["parents"][:, 2]] == OUR_ROOT.encode())
    return np.flatnonzero(np.isin(rules.unit_types[: rules.unit_type_count]["tech"], secret)).tolist()


def shown(rules: Rules) -> Rules:
    """The same record if it has no secret, and otherwise a copy without the secret units' strengths."""
    secret = secret_units(rules)
    if not secret:
        return rules
    copy = Rules.new()
    ctypes.memmove(address(copy), address(rules), Rules.numpy_type().itemsize)
    for index in secret:
        copy.unit_types[index].attack = copy.unit_types[index].defence = SHOWN_STRENGTH
    return copy
