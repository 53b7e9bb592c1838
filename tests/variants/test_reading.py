"""What the shipped text weights make of manuals that they were not trained on."""

import json
from pathlib import Path

import numpy as np
import pytest

import civreader
from civreader import Action, Game, InputError
from civreader.cli import main
from civreader.manual import STOP_WORDS, Sentence, stems
from civreader.published.learner import QLearner
from civreader.published.settings import Layers, Learning
from civreader.published.text.indexing import Index
from civreader.published.text.pretrained import Pretrained
from civreader.published.text.reader import relative
from civreader.training.lessons import log_lesson
from civreader.training.pretraining import Model, PretrainingConfig, pretrain, training_words
from civreader.variants.deal import FIRST_HELD_OUT, Role, deal
from civreader.variants.manual import write

OTHER_WORDS = json.loads(Path(__file__).with_name("other-words.json").read_text())
"""Written by a model that had not seen the grammar. The first half served to choose settings."""


def first_research(seed, **options):
    game = Game.new("variant", seed=seed, variant_manual=options.pop("variant_manual", "true"))
    orders = civreader.agent("text", seed=seed, rollouts=50, **options).act(game)
    (tech,) = (order.target for order in orders.given[: orders.count] if order.action == Action.RESEARCH)
    return next(unit.role for unit in deal(seed).units if unit.tech == game.rules().techs[tech].name.decode())


def test_text_researches_the_attacker_first_only_if_it_is_told_and_can_read():
    seeds = range(FIRST_HELD_OUT, FIRST_HELD_OUT + 10)
    told, misled, fresh = (
        sum(first_research(seed, **options) == Role.ATTACKER for seed in seeds)
        for options in ({}, {"variant_manual": "swapped"}, {"fresh": True})
    )
    assert told >= 6 and max(misled, fresh) <= 2


def test_it_reads_manuals_in_other_words(tmp_path):
    right = 0
    for seed, template in enumerate(OTHER_WORDS[12:], FIRST_HELD_OUT):
        (attacker,), (defender,), duds = map(deal(seed).with_role, Role)
        units = {"A": attacker, "D": defender} | {f"X{number}": dud for number, dud in enumerate(duds)}
        names = {key: unit.name for key, unit in units.items()}
        names |= {f"T{key.removeprefix('X')}": unit.tech for key, unit in units.items()}
        (tmp_path / "manual.md").write_text(template.format(**names).replace("\n", "\n\n"))
        right += first_research(seed, manual=tmp_path / "manual.md") == Role.ATTACKER
    assert right >= 6


def test_a_manual_that_praises_many_things_gives_none_a_bonus():
    agent = civreader.agent("text")
    agent.search_for(Game.new(seed=1))
    assert len(agent.reader.index.sentences) > 1_000
    assert not agent.reader.layers.priors[:].any() and not agent.reader.sources


@pytest.mark.parametrize(("praised", "share"), [(1, 1), (5, 1), (10, 0.5), (15, 0), (30, 0)])
def test_trust_falls_with_the_number_of_subjects_praised(praised, share):
    values = np.float32([0.3] * praised + [0] * 40 + [-0.9])
    assert relative(values) == pytest.approx([share] * praised + [0] * 40 + [-share])


def test_a_bonus_counts_though_no_sentence_names_its_subject():
    game, agent = Game.new("variant", seed=1, variant_manual="none"), civreader.agent("text", rollouts=8)
    agent.search_for(game)
    (attacker,) = deal(1).with_role(Role.ATTACKER)
    (tech,) = (subject for subject, name in agent.vocabulary.subjects.items() if name == attacker.tech)
    agent.reader.layers.priors[tech] = 5
    agent.act(game)
    assert tech in agent.choices["order"]["subject"]


def test_the_order_quotes_a_sentence_about_what_it_researches():
    game, agent = Game.new("variant", seed=1), civreader.agent("text", rollouts=8)
    agent.act(game)
    (reason,) = (reason for reason in agent.reasons() if reason.actor == "research")
    (unit,) = (unit for unit in deal(1).units if unit.tech in reason.order)
    manual = [sentence.text for sentence in agent.reader.index.sentences]
    passage = " ".join(manual[max(reason.sentence.id - 2, 0) : reason.sentence.id])
    assert unit.name in passage or unit.tech in passage


def test_pretraining_learns_from_logged_rewards_which_words_mean_an_attacker(tmp_path):
    """With random vectors, so it can only learn the training words themselves."""
    lessons, config = [log_lesson(seed) for seed in (2_000, 2_001)], PretrainingConfig(wordings=100)
    known = sorted(set(stems(sorted(training_words() - STOP_WORDS))))
    model = Model(
        known, np.random.default_rng(0).normal(0, 384**-0.5, (len(known), 384)).astype(np.float32), config
    )
    pretrain(lessons, model, config)
    model.pretrained().save(tmp_path / "weights.npz", {})
    pretrained, lesson, right = Pretrained.load(tmp_path / "weights.npz"), lessons[0], 0
    for wording in range(20):
        sentences = [Sentence(0, line) for line in write(lesson.variant, f"new {wording}")]
        reader = QLearner(Layers(text=True), Learning()).read(Index(lesson.vocabulary, sentences))
        reader.remember(pretrained, 1)
        best = max(lesson.rewards, key=lambda unit: reader.layers.priors[unit])
        right += lesson.vocabulary.subjects[best] == lesson.variant.truth()["attacker"]
    assert right >= 12


def test_held_out_seeds_cannot_be_trained_on(tmp_path, capfd):
    assert main(["pretrain", "--out", str(tmp_path / "weights.npz"), "--first-seed", "99990"]) == 2
    assert "held out" in capfd.readouterr().err


def test_a_manual_too_long_to_search_with_is_refused_by_name_before_any_game(tmp_path):
    (tmp_path / "long.txt").write_text("Cities grow.\n" * 70_000)
    with pytest.raises(InputError, match=r"long\.txt is too long to search with: it has 70,000 sentences"):
        civreader.agent("text", manual=tmp_path / "long.txt")
