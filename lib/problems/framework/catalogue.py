"""Every problem's name, title and chapter. A chapter's module loads when it is first drawn from."""

from typing import NamedTuple


class Entry(NamedTuple):
    name: str
    title: str
    chapter: int


# Each chapter's module, title and problems. The problem `a-b` is the function `a_b` in its module.
_BOOK = [
    ("linear_classifiers", "Linear classifiers", {
        "classify-a-point": "Classify a point",
        "boundary-from-weights": "The boundary from the weights",
        "distance-to-boundary": "Distance to the boundary",
        "build-a-gate": "Build a gate",
    }),
    ("perceptron", "The perceptron", {
        "perceptron-update": "One perceptron update",
        "perceptron-epoch": "One epoch by hand",
        "mistake-bound": "The mistake bound",
        "rate-to-fix-a-point": "The step that reaches a point",
    }),
    ("activations", "Activation functions", {
        "evaluate-activation": "Evaluate an activation",
        "activation-slope": "The slope of an activation",
        "threshold-to-boundary": "From a cut-off to a boundary",
    }),
    ("losses", "Loss functions", {
        "total-loss": "Total loss",
        "hinge-loss": "Hinge loss",
        "cross-entropy-value": "Cross-entropy",
    }),
    ("gradient_descent", "Gradient descent", {
        "descent-step": "One step of descent",
        "largest-stable-rate": "The largest stable step size",
        "which-gradient-step": "Which gradient step?",
    }),
    ("linear_regression", "Linear regression", {
        "least-squares-line": "The least-squares line",
        "regression-step": "One step of linear regression",
        "interpret-coefficient": "Read a coefficient",
        "name-the-task": "Name the task",
    }),
    ("logistic_regression", "Logistic regression", {
        "logistic-probability": "A logistic probability",
        "logistic-step": "One step of logistic regression",
        "odds-ratio": "Odds ratios",
    }),
    ("exponential_families", "Exponential families", {
        "match-the-form": "Match the form",
        "natural-parameter": "The natural parameter",
        "moments-from-partition": "Moments from the log-partition function",
        "maximum-likelihood": "Maximum likelihood",
    }),
    ("glms", "Generalised linear models", {
        "choose-a-family": "Choose a family",
        "glm-prediction": "A GLM's prediction",
        "glm-step": "One step of a GLM",
    }),
    ("newton", "Newton's method", {
        "newton-step": "One Newton step",
        "irls-weight": "Weight and working response",
    }),
    ("counts", "Counts and waiting times", {
        "rate-ratio": "Rate ratios",
        "expected-count": "An expected count",
    }),
    ("softmax", "Softmax regression", {
        "softmax-probabilities": "Softmax probabilities",
        "softmax-loss": "Softmax loss",
        "softmax-step": "One step of softmax regression",
        "softmax-boundary": "A boundary between two classes",
    }),
    ("checking", "Reading and checking a model", {
        "confidence-interval": "A confidence interval",
        "deviance-test": "The deviance test",
        "confusion-counts": "Confusion counts",
    }),
]  # fmt: skip

MODULES = {number: module for number, (module, _, _) in enumerate(_BOOK, 1)}
CHAPTERS = {number: title for number, (_, title, _) in enumerate(_BOOK, 1)}
NAMES_BY_CHAPTER = {number: tuple(names) for number, (_, _, names) in enumerate(_BOOK, 1)}
CATALOGUE = tuple(
    Entry(name, title, number)
    for number, (_, _, problems) in enumerate(_BOOK, 1)
    for name, title in problems.items()
)
