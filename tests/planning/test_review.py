"""A review, on made-up roll-outs whose true gains are known."""

import numpy as np
import pytest

from civreader.directives.directive import Deed, Directive
from civreader.manual import Sentence
from civreader.planning.evidence import Evidence, Prior
from civreader.planning.planner import SCHEDULES
from civreader.planning.plans import Proposal
from civreader.planning.review import Review, changed

PRIOR = SCHEDULES["large"].prior


def proposal(number, sentence=None):
    return Proposal((Directive(Deed.RESEARCH, f"tech {number}"),), sentence)


def reviewed(gains, proposals, seed, advice=(), rollouts=200, prior=PRIOR):
    rng, spent = np.random.default_rng(seed), []

    def race(plans, rounds):
        spent.append(len(plans) * rounds)
        means = np.array([sum(gains.get(one, -0.01) for one in plan) for plan in plans])
        return (
            means[:, None]
            + rng.normal(size=rounds)
            + rng.normal(size=(len(plans), rounds)) * prior.noise / 2**0.5
        )

    review = Review(advice, {}, prior, rng)
    review.run(proposals, rollouts, race)
    assert sum(spent) <= rollouts
    return review


def test_a_proposal_that_pays_is_adopted_and_noise_seldom_is():
    proposals = [proposal(number) for number in range(12)]
    plans = [reviewed({proposals[7]: 0.08}, proposals, seed).advice for seed in range(40)]
    assert sum(proposals[7] in plan for plan in plans) >= 32
    assert sum(len(set(plan) - {proposals[7]}) for plan in plans) <= 3


@pytest.mark.parametrize(("gain", "kept"), [(0.08, True), (-0.08, False)])
def test_an_adopted_proposal_stays_only_while_it_pays(gain, kept):
    one = proposal(0)
    assert (one in reviewed({one: gain}, [], 0, advice=(one,), rollouts=60).advice) == kept


def test_a_manuals_tip_is_tried_ahead_of_a_large_vocabulary_but_adopted_only_if_it_pays():
    vocabulary, tip = [proposal(number) for number in range(200)], proposal(200, Sentence(1, "Do it."))
    reviews = [reviewed({tip: -0.05}, [*vocabulary, tip], seed) for seed in range(20)]
    assert all(tip in review.found and tip not in review.advice for review in reviews)


def test_many_tips_leave_half_of_a_small_budget_to_the_vocabulary():
    tips = [proposal(number, Sentence(number, "Do it.")) for number in range(50)]
    found = reviewed({}, [*tips, *map(proposal, range(50, 100))], 0, rollouts=50).found
    assert [bool(one.sentence) for one in found] == [True, False, True, False]


@pytest.mark.parametrize(("gain", "adopted"), [(0.07, False), (0.2, True)])
def test_a_war_must_gain_more_than_the_model_overrates_it_by(gain, adopted):
    war = Proposal((Directive(Deed.WAR, "Hammurabi"),))
    assert (war in reviewed({war: gain}, [war], 0).advice) == adopted


@pytest.mark.parametrize(("gain", "adopted"), [(0.08, False), (0.4, True)])
def test_a_duel_is_steered_only_by_a_large_gain(gain, adopted):
    one = Proposal((Directive(Deed.FOUND),))
    review = reviewed({one: gain}, [one], 0, rollouts=500, prior=SCHEDULES["small"].prior)
    assert (one in review.advice) == adopted


def test_a_proposal_takes_the_place_of_one_on_the_same_matter():
    food, trade = (Proposal((Directive(Deed.WORK, output),)) for output in ("food", "trade"))
    assert changed((food, proposal(0)), trade) == (trade, proposal(0))


def test_the_posterior_is_the_normal_one_worked_out_on_paper():
    # Four gains of mean 2 and squared deviations 12: the variance is (12 + 4 x 2^2) / (3 + 4) = 4.
    mean, error = Evidence().plus([1, 1, 1, 5]).posterior(Prior(spread=1, noise=2))
    assert (mean, error) == pytest.approx(((8 - 4 * 0.4) / 8, (4 / 8) ** 0.5))
