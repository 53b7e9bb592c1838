"""War on the player whom the army is ready for, and peace with the rest."""

from civreader.jit import jit
from civreader.model.government import may_declare_war
from civreader.model.treaties import may_treat
from civreader.policy.blackboard import Blackboard
from civreader.policy.campaign import HOSTILE, is_enough
from civreader.policy.options import LAST_RESORT, consider
from civreader.world.orders import TREATIES, Action
from civreader.world.record import NONE
from civreader.world.rules import Rules
from civreader.world.state import World


@jit
def choose_relations(rules: Rules, world: World, board: Blackboard) -> None:
    """A game that is played for conquest has no treaties."""
    other, campaign, seat = board.row, board.campaign, world.status.seat
    if other == seat or not world.players[seat].met >> other & 1:
        return
    targeted = campaign.target != NONE and world.cities[campaign.target].owner == other
    ready = targeted and is_enough(board, campaign.total, board.weights.march)
    for_conquest = campaign.foes >> other & 1 != 0 and board.weights.conquest >= 1
    hostile = ready or for_conquest or (targeted and campaign.aggression >= HOSTILE)
    for action in TREATIES:
        if may_treat(rules, world, other, action):
            consider(rules, world, board, action, other, LAST_RESORT if hostile else 1.0, 0)
    if (ready or board.plan.actions >> Action.DECLARE_WAR & 1) and may_declare_war(rules, world, seat, other):
        consider(rules, world, board, Action.DECLARE_WAR, other, 1.0 if ready else LAST_RESORT, 0)
    if board.count:
        consider(rules, world, board, Action.CONTINUE, other, 0.0, 0)
