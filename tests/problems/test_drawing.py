"""What seeds draw. Run this file as a script to record `instances.json` again."""

import dataclasses
import json
from pathlib import Path

import pytest

from lib.problems import CATALOGUE, CHAPTERS, draw

FIXTURE = Path(__file__).with_name("instances.json")
CHAPTER_OF = {entry.name: entry.chapter for entry in CATALOGUE}


def record():
    problems = [draw(entry.name, seed) for entry in CATALOGUE for seed in (0, 7, 2**32 - 1)]
    return {f"{p.name} {p.seed}": [p.prompt, *p.choices, p.answer] for p in problems}


def test_seeds_give_the_instances_that_readers_have_saved():
    assert record() == json.loads(FIXTURE.read_text(encoding="utf-8")), (
        "After adding a problem or rewording one, run this file as a script. In the fixture's "
        "diff, no number of an older problem may change: readers' drafts hold its seeds."
    )


def test_the_catalogue_covers_the_book_in_order():
    assert len(CHAPTER_OF) == len(CATALOGUE)
    assert list(CHAPTER_OF.values()) == sorted(CHAPTER_OF.values())
    assert set(CHAPTER_OF.values()) == set(CHAPTERS) == set(range(1, 14))


def test_a_problem_is_a_frozen_value():
    problem = draw("perceptron-update", 7)
    assert problem == draw("perceptron-update", 7) != draw("perceptron-update", 8)
    with pytest.raises(dataclasses.FrozenInstanceError):
        problem.seed = 8


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="no problem 'nope'"):
        draw("nope", 0)
    with pytest.raises(ValueError, match="seed"):
        draw("hinge-loss", -1)
    with pytest.raises(TypeError, match="as text"):
        draw("hinge-loss", 0).check(3)


if __name__ == "__main__":
    FIXTURE.write_text(json.dumps(record(), indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
