"""Choose the questions of a practice exam, or of several versions of a paper."""

from collections.abc import Iterable
from itertools import cycle, islice, zip_longest

from lib.problems.framework.catalogue import NAMES_BY_CHAPTER
from lib.problems.framework.chance import Chance
from lib.problems.framework.chapter_lists import known_chapter
from lib.problems.framework.problem import Problem, draw

# Every chapter has two problems or more, and every problem at least 25 instances.
MAX_EXAM_LENGTH = 50
_MOST_REPEATS = 30


def _deal(chapters: Iterable[int], length: int, chance: Chance) -> list[str]:
    """`length` names, taken from each chapter in turn and then put back in the book's order."""
    chosen = sorted(set(map(known_chapter, chapters)))
    if not chosen:
        raise ValueError("Choose at least one chapter.")
    if not 1 <= length <= MAX_EXAM_LENGTH:
        raise ValueError(f"An exam has from 1 to {MAX_EXAM_LENGTH} questions, not {length}.")
    piles = [chance.shuffled(NAMES_BY_CHAPTER[chapter]) for chapter in chance.shuffled(chosen)]
    dealt = [name for layer in zip_longest(*piles) for name in layer if name]
    in_order = [name for chapter in chosen for name in NAMES_BY_CHAPTER[chapter]]
    return sorted(islice(cycle(dealt), length), key=in_order.index)


def exam(chapters: Iterable[int], length: int, seed: int) -> list[tuple[str, int]]:
    """`length` (name, seed) pairs in book order, spread evenly over `chapters`.

    No problem comes twice until each has come once, and never with the same numbers.
    """
    chance = Chance("exam", seed)
    names = _deal(chapters, length, chance)
    questions: dict[str, tuple[str, int]] = {}
    while len(questions) < length:
        problem = draw(names[len(questions)], chance.integer(0, 999_999))
        questions.setdefault(problem.prompt, (problem.name, problem.seed))
    return list(questions.values())


def exam_versions(
    chapters: Iterable[int], length: int, seed: int, count: int
) -> list[list[Problem]]:
    """`count` papers with the same problems in the same order, each in numbers of its own.

    They share a question only when a problem runs short of instances. Their numbers are not
    those of `exam`, so no practice exam gives away a key.
    """
    names = _deal(chapters, length, Chance("exam", seed))
    chance = Chance("versions", seed)
    used: set[str] = set()
    papers = []
    for _ in range(count):
        paper: dict[str, Problem] = {}
        repeats = 0
        while len(paper) < length:
            problem = draw(names[len(paper)], chance.integer(0, 999_999))
            if problem.prompt in paper or (problem.prompt in used and repeats < _MOST_REPEATS):
                repeats += 1
            else:
                paper[problem.prompt], repeats = problem, 0
        used |= paper.keys()
        papers.append(list(paper.values()))
    return papers
