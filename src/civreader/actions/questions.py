"""The one way from an actor to its candidates, for roll-outs, agents, environments and advice alike."""

from civreader.actions import empire, units
from civreader.actions.decision import Decision, Question
from civreader.jit import jit
from civreader.world.record import NONE
from civreader.world.rules import Rules
from civreader.world.state import World

FOR_THE_EMPIRE = (Question.GOVERNMENT, Question.RATES, Question.RESEARCH)
FOR_EACH_CITY = (Question.BUY, Question.BUILD, Question.FOCUS)


@jit
def ask(rules: Rules, world: World, decision: Decision, question: int, row: int, product: int) -> None:
    """Fill a decision with the legal candidates, of which there may be none, in a prepared world.

    `row` is the city's or the unit's. `product` is the one to buy, if the city has just been told to change
    to it; else `NONE`.
    """
    decision.question, decision.row = question, row
    if question == Question.UNIT:
        units.unit_candidates(rules, world, decision, world.units[row])
    elif question == Question.BUY:
        empire.buy_candidates(
            rules, world, decision, row, world.cities[row].product if product == NONE else product
        )
    elif question == Question.BUILD:
        empire.build_candidates(rules, world, decision, row)
    elif question == Question.FOCUS:
        empire.focus_candidates(rules, world, decision, row)
    elif question == Question.RESEARCH:
        empire.research_candidates(rules, world, decision)
    elif question == Question.RATES:
        empire.rate_candidates(rules, world, decision)
    else:
        empire.government_candidates(rules, world, decision)


@jit
def question_count(world: World) -> int:
    """How many numbers `question_at` takes."""
    status = world.status
    return len(FOR_THE_EMPIRE) + len(FOR_EACH_CITY) * status.city_count + status.unit_count


@jit
def question_at(world: World, number: int) -> tuple[int, int]:
    """A question and its row: the empire's, then each city's, then each unit's. `NONE` if not the seat's."""
    seat, past_empire = world.status.seat, number - len(FOR_THE_EMPIRE)
    if past_empire < 0:
        return FOR_THE_EMPIRE[number].value, NONE
    city, place = divmod(past_empire, len(FOR_EACH_CITY))
    if city < world.status.city_count:
        return (FOR_EACH_CITY[place].value if world.cities[city].owner == seat else NONE), city
    unit = past_empire - len(FOR_EACH_CITY) * world.status.city_count
    return (Question.UNIT.value if world.units[unit].owner == seat else NONE), unit
