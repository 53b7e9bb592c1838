"""A plan: the player's instructions, and the advice that the search has adopted."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from civreader.directives.compiling import Compiler
from civreader.directives.directive import Deed, Directive, Kind
from civreader.directives.table import MAX_ROWS, Plan
from civreader.manual import Sentence
from civreader.world import World
from civreader.world.record import NONE

ADVICE = 30.0
"""The force of advice: more than any difference in the policy's scores, but for an emergency."""
INSTRUCTION = 200.0
"""That of the last instruction. Each earlier one has this much more."""
MAX_INSTRUCTIONS, MAX_ADVICE = 40, 12
assert MAX_INSTRUCTIONS + 2 * MAX_ADVICE <= MAX_ROWS


@dataclass(frozen=True)
class Proposal:
    """What the search adopts or drops as one: a directive, or two that belong together."""

    directives: tuple[Directive, ...]
    sentence: Sentence | None = field(default=None, compare=False)
    """The manual's, or the instruction, that it comes from."""

    @property
    def is_broad(self) -> bool:
        """Whether it changes the whole empire's course, and not one product, tech or job."""
        first = self.directives[0]
        narrow = first.deed in (
            Deed.BUILD,
            Deed.RESEARCH,
            Deed.IMPROVE,
            Deed.EXPLORE,
            Deed.SELL,
            Deed.UPGRADE,
        )
        return len(self.directives) > 1 or not narrow or first.subject in list(Kind)

    @property
    def is_warlike(self) -> bool:
        return any(one.urged and one.deed in (Deed.WAR, Deed.ATTACK) for one in self.directives)

    def rules_out(self, other: "Proposal") -> bool:
        """Whether the two would have their own ways with one matter."""
        return any(_matter(one) == _matter(two) for one in self.directives for two in other.directives)


def _matter(directive: Directive) -> object:
    if directive.deed in (Deed.WAR, Deed.PEACE):
        return Deed.WAR
    if directive.deed in (Deed.GOVERNMENT, Deed.RATES, Deed.WORK, Deed.DEFEND, Deed.ATTACK):
        return directive.deed
    return directive.deed, directive.subject


@dataclass(frozen=True)
class Output:
    """The units that we have made since the first turn seen, for instructions to build so many."""

    newest_id: int = NONE
    made: Counter[int] = field(default_factory=Counter)

    def after(self, known: World) -> "Output":
        units = known.units[: known.status.unit_count]
        units = units[units["owner"] == known.status.seat]
        new = units["type"][(units["id"] > self.newest_id) & (units["home"] != NONE)].tolist()
        made = Counter[int]() if self.newest_id == NONE else self.made + Counter(new)
        return Output(max(self.newest_id, int(units["id"].max(initial=0))), made)


def write_plan(
    plan: Plan, compiler: Compiler, orders: Sequence[Proposal], advice: Sequence[Proposal], output: Output
) -> None:
    forces = [INSTRUCTION * (len(orders) - place) for place in range(len(orders))] + [ADVICE] * len(advice)
    rows = [
        (one, force)
        for proposal, force in zip([*orders, *advice], forces, strict=True)
        for one in proposal.directives
    ]
    plan.count, plan.actions, plan.ordered, plan.newest_id = len(rows), 0, 0, output.newest_id
    for place, (directive, force) in enumerate(rows):
        plan.rows[place] = compiler.row(directive)
        row = plan.rows[place]
        row.force, row.made, plan.actions = force, NONE, plan.actions | row.actions
        if force >= INSTRUCTION:
            plan.ordered |= row.actions
            row.made = sum(count for kind, count in output.made.items() if row.products[kind])
