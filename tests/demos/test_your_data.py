"""`fit-your-data`, driven as a host drives it."""

import csv
import io
import json
import re
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm

from lib import datasets
from lib.datasets.tables import limits
from lib.demos.your_data import FitYourData, sources
from lib.fitting import LINKS_BY_FAMILY
from lib.hosts import still
from lib.scene.session import Session

HOSTILE = [
    "=HYPERLINK(1)",
    "'); raise SystemExit #",
    '"""\\',
    "<img src=x onerror=alert(1)>",
    "a;=1+1",
    "$\\frac{ {0}",
    "intercept",
]


def as_csv(columns):
    file = io.StringIO()
    csv.writer(file).writerows([list(columns), *zip(*columns.values(), strict=True)])
    return file.getvalue()


class Reader:
    def __init__(self, text=None, filename="mine.csv", **start):
        self.session = Session(FitYourData, start)
        self.frame = self.session.respond()
        if text is not None:
            data = as_csv(text) if isinstance(text, dict) else text
            data = data if isinstance(data, bytes) else data.encode()
            self.send(type="file", name="file", filename=filename, size=len(data), data=data)

    def send(self, **event):
        self.frame = self.session.respond([event])
        json.dumps(self.frame, allow_nan=False)

    def set(self, **values):
        for name, value in values.items():
            self.send(type="set", name=name, value=value)
        return self

    def control(self, name):
        return next(control for control in self.frame["controls"] if control["name"] == name)

    def download(self, name):
        self.send(type="download", name=name)
        (file,) = self.frame["downloads"]
        return file["text"].removeprefix("\ufeff")

    @property
    def report(self):
        return self.frame["drawing"]["report"]

    @property
    def notes(self):
        return "\n".join(line for _, lines in self.report["notes"] for line in lines)

    @property
    def model(self):
        return self.session.demo.result.model


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_what_chapter_13_says_of_the_penguins():
    reader = Reader()
    assert "is lower by 193 (95% interval 154 to 232)" in reader.notes
    assert "is higher by 257 " in reader.set(features=["species", "bill_depth_mm"]).notes
    reader.set(response="species")
    reader.set(features=reader.control("features")["options"])
    assert "No finite best fit" in reader.report["problem"]
    assert reader.set(cures="Add a penalty, l2 = 1").model.l2 == 1


@pytest.mark.parametrize(
    ("start", "family", "reason"),
    [
        ({}, "gaussian", "no long tail"),
        ({"response": "sex"}, "binomial", "two labels"),
        ({"response": "island"}, "softmax", "3 labels"),
        ({"table": "anes96"}, "binomial", "two values"),
        ({"table": "randhie"}, "poisson", "as counts are"),
        ({"table": "strikes"}, "gamma", "positive, with a long tail"),
        ({"table": "seattle"}, "gaussian", "negative"),
    ],
)
def test_a_family_is_suggested_with_its_reason(start, family, reason):
    menu = Reader(**start).control("family")
    assert menu["value"] == family
    assert reason in menu["hint"]


# With one two-level feature the fit reproduces each group's mean, so every figure is known.
GROUPS = {
    "g": ["a"] * 8 + ["b"] * 8,
    "size": [1, 3] * 4 + [4, 6] * 4,
    "won": ["no", "no", "no", "yes"] * 2 + ["no", "yes"] * 4,
    "kind": list("pppqqrrr" + "ppqqqqrr"),
}


@pytest.mark.parametrize(
    ("response", "family", "link", "effect", "baseline"),
    [
        ("size", "gaussian", "identity", "‘size’ is higher by 3.00 (", "‘size’ is 2.00 ("),
        ("size", "poisson", "log", "is multiplied by 2.50 (", "mean of ‘size’ is 2.00 ("),
        ("size", "gamma", "inverse", "changes by −0.300 (", "1 / (mean of ‘size’) is 0.500 ("),
        ("won", "binomial", "logit", "is yes are multiplied by 3.00 (", "is yes is 0.250 ("),
        ("won", "binomial", "probit", "changes by 0.674 (", "is yes is 0.250 ("),
        ("kind", "softmax", "softmax", "q rather than p are multiplied by 3.00 (", "p are 0.667 ("),
    ],
)
def test_words_suit_the_link(response, family, link, effect, baseline):
    reader = Reader(GROUPS).set(response=response, features=["g"], family=family, link=link)
    first, second, *_ = dict(reader.report["notes"])["In words"]
    assert first.startswith("Where ‘g’ is b and not a, ")
    assert effect in first
    assert baseline in second


@pytest.mark.parametrize("family", LINKS_BY_FAMILY)
def test_every_family_and_link_gives_a_fit_or_a_reason(family):
    reader = Reader()
    for response in ("body_mass_g", "bill_depth_mm", "sex", "island"):
        for link in LINKS_BY_FAMILY[family]:
            for features in ([], ["bill_length_mm"], ["species", "bill_length_mm"], ["species"]):
                reader.set(response=response, family=family, link=link, features=features)
                problem = reader.report["problem"]
                assert (reader.model is None) == bool(problem and "overdispersed" not in problem)
                assert not re.search(r"\b(nan|inf|None)\b", reader.notes)
                assert reader.frame["drawing"]["panels"]


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,2\n2,4.5\n",
        "x,y\n1,2\n2,4\n3,6\n4,8\n",
        "y\n1\n2\n4\n",
        "x,y\n1,1\n",
        "x,y\n1,\n2,\n,3\n,4\n",
        "x,y\n1e300,1\n-1e300,2\n3,4\n",
        "x,y\n1,1e300\n2,2\n3,-1e300\n",
        "x,y\n1e-300,1\n2e-300,2\n3e-300,4\n",
        "g,x,y\na,1,1\na,2,3\na,3,4\nb,4,\n",
        "",
    ],
)
def test_odd_tables_get_a_fit_or_a_reason(text):
    reader = Reader(text)
    for l2 in (0, 4):
        for family in LINKS_BY_FAMILY:
            reader.set(family=family, l2=l2, picture="checks and effects").set(picture="the fit")
            assert reader.report["problem"] or "95%" in str(reader.frame["drawing"]["tables"])
            assert not re.search(r"\b(nan|inf|None)\b", reader.notes)


def test_dropped_rows_and_id_columns_are_accounted_for(rng):
    x, y = rng.normal(size=(2, 200)).round(4).tolist()
    x[3], y[3], y[7] = "", "NA", ""
    columns = {"name": [f"P{i}" for i in range(200)], "case": range(200), "x": x, "y": y}
    reader = Reader("Trial 4\n\n" + as_csv({"patient_id": rng.permutation(200), **columns}))
    assert reader.control("features")["value"] == ["x"]
    assert reader.control("features")["options"] == ["patient_id", "case", "x"]
    assert dict(reader.frame["drawing"]["readouts"])["rows dropped"] == "2"
    for words in (
        "2 of the 200 rows are dropped for a missing value: 2 in ‘y’, 1 in ‘x’",
        "‘name’ is left out: it has 200 different labels",
        "‘patient_id’ is left out: its name",
        "‘case’ is left out: it goes up by 1",
        "skipped as a title",
    ):
        assert words in reader.notes
    rows = list(csv.reader(io.StringIO(reader.download("fitted_rows"))))
    assert [row[0] for row in rows[1:9]] == [*"1235679", "10"]
    assert float(rows[4][1]) - float(rows[4][2]) == pytest.approx(float(rows[4][3]))


def test_an_error_counts_rows_as_the_table_does():
    reader = Reader("x,y\n,1\n1,2\n2,-3\n3,5\n").set(family="poisson")
    assert reader.report["problem"].startswith("‘y’ has -3 in data row 3,")
    assert reader.set(cures="Use the gaussian family").model.n == 3


def test_dependent_columns_get_an_explanation_and_a_cure(rng):
    a, b, y = rng.integers(-50, 50, (3, 30))
    reader = Reader({"a": a, "b": b, "sum": a + b, "y": y})
    assert "'sum' is a linear function of 'a' and 'b'" in reader.report["problem"]
    assert reader.set(cures="Leave out ‘sum’").model.names == ["intercept", "a", "b"]


def test_the_readers_cures_add_up_and_reach_the_code():
    reader = Reader("1.234;5.678\n2.345;7.111\n3.456;6.500\n")
    assert not reader.control("response")["shown"]
    reader.set(cures="The first row holds data").set(cures="The decimal mark is a comma")
    assert "read_table('mine.csv', header=False, decimal=',')" in reader.report["listing"]
    assert reader.session.demo.result.y.tolist() == [5678, 7111, 6500]


FILES = Path(__file__).parents[1] / "datasets" / "files"


def fields(reader, name):
    return {
        field["label"]: (field["value"], field["hint"]) for field in reader.control(name)["fields"]
    }


def assert_the_python_repeats_the_fit(reader):
    names = {}
    exec(reader.report["listing"], names)
    assert names["model"].names == reader.model.names
    np.testing.assert_array_equal(names["model"].coefficients, reader.model.coefficients)


@pytest.mark.parametrize("path", sorted(FILES.iterdir()), ids=lambda path: path.name)
def test_each_answer_gets_a_file_read(path, monkeypatch):
    monkeypatch.chdir(FILES)
    for answer in Reader(path.read_bytes()).session.demo.source.answers or [""]:
        reader = Reader(path.read_bytes(), path.name).set(cures=answer).set(features=[])
        assert_the_python_repeats_the_fit(reader)


def test_the_reader_changes_how_columns_are_read(rng, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    month, y = [*range(1, 13)] * 5, rng.normal(size=60).round(2).tolist()
    month[0], y[1] = ".", -999
    text = as_csv({"month": month, "code": ["01", "02", "05"] * 20, "y": y})
    Path("mine.csv").write_text(text)
    reader = Reader(text)
    assert fields(reader, "columns")["month"] == ("number", "1 to 12; 1 missing")
    assert fields(reader, "columns")["code"] == ("category", "01, 02, 05")

    reader.set(columns={"month": "category", "code": "left out"})
    reader.set(reading={"Words that mean missing": "NA, -999"})
    assert (reader.model.n, len(reader.model.names)) == (58, 12)
    assert reader.model.names[1:] == [
        f"month[{level}]" for ((_, level),) in reader.session.demo.result.terms
    ]
    assert reader.control("features")["options"] == ["month"]
    assert_the_python_repeats_the_fit(reader)
    reader.set(response="month", features=[])
    assert reader.model.family == "softmax"
    assert_the_python_repeats_the_fit(reader)

    reader.set(response="y", columns={"month": "left out", "code": "number"}, features=["code"])
    reader.set(layout={"Rows to leave out": "4, 6-8"})
    assert (reader.model.n, reader.model.names) == (55, ["intercept", "code"])
    assert_the_python_repeats_the_fit(reader)
    reader.set(columns={"code": "left out", "y": "left out"})
    assert "All are left out" in reader.report["problem"]
    assert reader.set(columns={"y": "number"}).model


@pytest.mark.parametrize(("name", "first"), [("x", 0), ("year", 1990)])
def test_a_lone_feature_is_fitted_though_it_counts_the_rows(name, first, rng):
    y = 2 * np.arange(50) + rng.normal(size=50)
    reader = Reader({name: first + np.arange(50), "y": y})
    assert reader.model.names == ["intercept", name]
    assert reader.model.coefficients[1] == pytest.approx(2, abs=0.05)
    assert "left out" not in reader.notes
    assert Reader({"id": np.arange(50), "y": y}).model.names == ["intercept"]


def test_a_fit_with_no_feature_is_a_level_line_through_the_rows(rng):
    y = rng.normal(50, size=30)
    (panel,) = Reader({"y": y}).session.shown.panels
    line = panel.marks[-1]
    assert (panel.x.label, line.x[0], line.x[-1]) == ("data row", 1, 30)
    assert line.y == pytest.approx(y.mean())


def test_the_reader_names_the_encoding_and_the_sheet():
    reader = Reader((FILES / "polish.csv").read_bytes())
    assert "guessed to be Windows-1252" in reader.notes
    assert "not utf-8 text" in reader.set(reading={"Encoding": "UTF-8"}).report["problem"]
    reader.set(reading={"Encoding": "Central European (Windows-1250)"})
    assert fields(reader, "columns")["miasto"][1] == "Łódź, Poznań, Gdańsk"
    reader = Reader((FILES / "trial.xlsx").read_bytes()).set(columns={"dose": "category"})
    assert list(fields(reader.set(reading={"Sheet": "Sites"}), "columns")) == ["site", "beds"]


def test_a_file_past_the_limit_is_refused_by_its_size():
    reader = Reader()
    reader.send(type="file", name="file", filename="big", size=limits.MAX_BYTES + 1, data=None)
    assert "too large" in reader.report["problem"]
    assert still.png(reader.frame["drawing"])
    assert reader.set(table="engel").model


def test_a_model_past_the_limit_is_refused(rng):
    reader = Reader({f"x{j}": rng.integers(0, 9, 5) + np.arange(5) * 9 for j in range(302)})
    assert "needs 302 coefficients" in reader.report["problem"]


def test_a_file_is_read_once(monkeypatch):
    calls, read = [], sources.read_table
    monkeypatch.setattr(sources, "read_table", lambda data: calls.append(1) or read(data))
    reader = Reader(GROUPS).set(response="size", features=["g"], l2=2, table="engel")
    assert reader.set(table="your table").control("response")["options"] == list(GROUPS)
    assert calls == [1]


def test_nothing_of_the_readers_enters_the_state():
    reader = Reader(GROUPS).set(response="size", features=["won"], family="gamma", l2=2)
    assert reader.frame["state"] == {}
    # These moves were made on the old menus, before the new table's had arrived.
    reader.set(table="engel", response="size", features=["won", "income"])
    assert reader.frame["state"] == {"table": "engel", "features": ["income"]}


@pytest.mark.parametrize(
    "state",
    [
        {"table": "your table"},
        {"response": "<b>"},
        {"features": ["x"]},
        {"link": "logit"},
        {"file": "a"},
    ],
)
def test_a_state_that_was_never_on_offer_is_refused(state):
    with pytest.raises(ValueError, match="must be"):
        FitYourData(**state)


@pytest.fixture
def hostile(rng):
    columns = {name: rng.normal(size=60).round(4).tolist() for name in HOSTILE}
    columns["@group"] = rng.choice(["+a", "=b()", "it's"], 60).tolist()
    columns["-won"] = rng.choice(["=no()", "@yes"], 60).tolist()
    columns[HOSTILE[0]][5] = columns["@group"][9] = ""
    return columns


def test_the_python_repeats_the_fit(hostile, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    filename = 'it\'s "mine".csv'
    (tmp_path / filename).write_text(as_csv(hostile), encoding="utf-8")
    mine = Reader(hostile, filename).set(link="probit", l2=3)
    assert mine.model.n == 58
    assert len(mine.model.names) == 10
    assert still.png(mine.frame["drawing"])
    for reader in (mine, Reader(response="island", features=[]), *map(opened, datasets.NAMES)):
        names = {}
        exec(reader.report["listing"], names)
        np.testing.assert_array_equal(names["model"].coefficients, reader.model.coefficients)
        assert capsys.readouterr().out == f"{reader.model.summary()}\n"


def opened(table):
    return Reader(table=table)


@pytest.mark.parametrize("name", ["coefficients", "fitted_rows"])
def test_downloads_hold_no_formula(hostile, name):
    text = Reader(hostile).download(name)
    assert "'@yes" in text
    for separator in ",;\t":
        for row in csv.reader(io.StringIO(text), delimiter=separator):
            assert not [cell for cell in row if re.match(r"\s*([=+@]|-\D)", cell)]


def test_downloaded_coefficients_agree_with_statsmodels():
    voters, names = datasets.load("anes96"), ["self_left_right", "age", "income_band"]
    X = sm.add_constant(voters.matrix(*names))
    theirs = sm.GLM(voters["vote_dole"], X, sm.families.Binomial()).fit(tol=1e-12)
    _, *rows = csv.reader(io.StringIO(Reader(table="anes96").download("coefficients")))
    assert [row[2] for row in rows] == ["intercept", *names]
    expected = np.column_stack([theirs.params, theirs.bse, theirs.conf_int()])
    np.testing.assert_allclose(np.array([row[3:7] for row in rows], float), expected, rtol=1e-5)
