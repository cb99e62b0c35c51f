"""How exams are dealt, and that released ones never change."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from lib.hosts.bundles import ROOT
from lib.problems import CATALOGUE, CHAPTERS, MAX_EXAM_LENGTH, draw, exam, read_chapters
from lib.problems.framework.exams import EXAM_POOL

RELEASED = json.loads(Path(__file__).with_name("exams-v1.json").read_text(encoding="utf-8"))
CHAPTER_OF = {entry.name: entry.chapter for entry in CATALOGUE}


@pytest.mark.parametrize("code", RELEASED)
def test_a_released_exam_keeps_its_questions_and_answers(code):
    chapters, length, seed = code.split("/")
    questions = exam(read_chapters(chapters), int(length), int(seed))
    assert [f"{name} {n}: {draw(name, n).answer}" for name, n in questions] == RELEASED[code], (
        "This change alters exams that readers have saved. Do not edit exams-v1.json. Restore "
        "EXAM_POOL, or the draws, conditions and slips of the first problem that differs; to ask "
        "something else, add a problem under a new name. See Exam links in docs/formats.md."
    )


def test_every_chapter_can_be_examined():
    assert EXAM_POOL.keys() == CHAPTERS.keys(), "List a new chapter's problems in EXAM_POOL."


_WITH_A_NEW_PROBLEM = """
import sys, types
from pathlib import Path

name = "lib.problems.framework.catalogue"
source = Path("lib/problems/framework/catalogue.py").read_text(encoding="utf-8")
sys.modules[name] = catalogue = types.ModuleType(name)
exec(source.replace('"hinge-loss":', '"newcomer": "New", "hinge-loss":'), vars(catalogue))

from lib.problems import exam, exam_versions, losses

losses.newcomer = losses.total_loss
print(exam(range(2, 8), 30, 1))
print([problem.name for problem in exam_versions([4], 20, 1, 1)[0]])
"""


def test_a_new_problem_joins_the_sheets_and_leaves_exams_alone():
    command = [sys.executable, "-c", _WITH_A_NEW_PROBLEM]
    questions, sheet = subprocess.check_output(command, cwd=ROOT, text=True).splitlines()
    assert questions == str(exam(range(2, 8), 30, 1))
    assert "newcomer" in sheet


def test_an_exam_is_spread_over_its_chapters():
    for seed in range(20):
        names = [name for name, _ in exam([7, 2, 3, 2], 8, seed)]
        assert len(set(names)) == 8
        assert sorted(Counter(map(CHAPTER_OF.get, names)).values()) == [2, 3, 3]
        assert names == sorted(names, key=list(CHAPTER_OF).index)
    assert exam([7, 2, 3], 8, 1) == exam((2, 3, 7), 8, 1) != exam((2, 3, 7), 8, 2)


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_the_longest_exam_repeats_no_question(chapter):
    questions = exam([chapter], MAX_EXAM_LENGTH, 0)
    assert len({draw(*question).prompt for question in questions}) == MAX_EXAM_LENGTH


@pytest.mark.parametrize(
    ("chapters", "length", "reason"),
    [([], 5, "at least one"), ([14], 5, "no chapter 14"), ([1], 0, "from 1"), ([1], 51, "to 50")],
)
def test_an_impossible_exam_is_refused(chapters, length, reason):
    with pytest.raises(ValueError, match=reason):
        exam(chapters, length, 0)
