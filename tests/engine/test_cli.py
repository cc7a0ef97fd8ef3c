import json
import socket
import subprocess
import sys

import pytest

import bnviz
from bnviz import Document, Network, Node
from bnviz.cli import main
from bnviz.document.checks import Check, Scenario
from bnviz.model.evidence import RuledOut
from tests.networks import naive_bayes


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    bnviz.save(bnviz.example("sprinkler"), "lawn.bif")

    def run(*arguments):
        try:
            status = main(arguments)
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def test_query_prints_posteriors_and_the_probability_of_the_evidence(run):
    expected = "Rain\n  yes  0.7079\n  no   0.2921\nP(evidence) = 0.6471\n"
    assert run("query", "lawn.bif", "--given", "Wet grass=yes", "Rain") == (0, expected, "")


def test_query_prints_every_node_as_json(run):
    beliefs = json.loads(run("query", "lawn.bif", "--given", "Wet grass = yes", "--json")[1])
    assert list(beliefs) == ["Cloudy", "Sprinkler", "Rain", "Wet grass"]
    assert beliefs["Sprinkler"]["yes"] == pytest.approx(0.4298, abs=5e-5)
    assert beliefs["Wet grass"] == {"yes": 1, "no": 0}


def test_query_prints_just_the_nodes_asked_for_however_many(run):
    bnviz.save(naive_bayes(20), "wide.bif")
    names = [f"X{i}" for i in range(15, 2, -1)]
    assert list(json.loads(run("query", "wide.bif", *names, "--json")[1])) == names


def test_names_may_hold_equals_signs_and_cannot_steer_the_terminal(run):
    bnviz.save(Network([Node("a=b", [">=7.5", "\x1b[2J"], table=[0.5, 0.5])]), "odd.bif")
    status, out, _ = run("query", "odd.bif", "--given", "a=b=>=7.5")
    assert (status, out.split()[:4]) == (0, ["a=b", "(observed)", ">=7.5", "1"])
    assert "\x1b" not in out


def test_notices_go_to_stderr(run, tmp_path):
    bnviz.save(Document(bnviz.example("sprinkler"), {"Rain": "yes"}), "work.bnviz.json")
    status, out, err = run("query", "work.bnviz.json", "Rain", "--json")
    assert (status, json.loads(out)["Rain"]["yes"]) == (0, pytest.approx(0.5))
    assert "saved evidence is not used: Rain=yes" in err
    assert "cannot store 1 observation" in run("convert", "work.bnviz.json", "work.bif")[2]
    (tmp_path / "round.bif").write_text((tmp_path / "lawn.bif").read_text().replace("0.99", "0.98"))
    assert "Rescaled 1 rounded row" in run("query", "round.bif")[2]


def test_convert_carries_the_whole_document(run):
    document = Document(bnviz.example("asia"), {"Smoker": "no"}, {"Smoker": {0: ("2", None)}})
    bnviz.save(document, "a.bnviz.json")
    assert run("convert", "a.bnviz.json", "b.bnviz.json.gz") == (0, "Wrote b.bnviz.json.gz\n", "")
    assert bnviz.load_document("b.bnviz.json.gz") == document
    assert run("convert", "lawn.bif", "a.bnviz.json")[1] == "Replaced a.bnviz.json\n"


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["query", "lawn.bif", "Rian"], 1, "Did you mean 'Rain'"),
        (["query", "lawn.bif", "--given", "Rain=yes", "--given", "Rain=no"], 1, "both yes and no"),
        (
            [
                "query",
                "lawn.bif",
                "--given=Rain=no",
                "--given=Sprinkler=no",
                "--given=Wet grass=yes",
            ],
            1,
            "cannot all be true",
        ),
        (["query", "lawn.bif", "--given", "Rain"], 2, "NODE=STATE"),
        (["query"], 2, "FILE"),
        (["convert", "absent.bif", "lawn.bif"], 1, "No such file"),
        (["convert", "lawn.bif", "lawn.bif"], 1, "the file being read"),
        (["convert", "lawn.bif", "lawn.docx"], 1, "must end in"),
        (["absent.bif"], 1, "No such file"),
        (["qeury", "lawn.bif"], 2, "bnviz query FILE"),
        (["--port", "70000"], 2, "65535"),
    ],
)
def test_a_failure_names_its_cause_and_leaves_files_alone(run, tmp_path, arguments, status, cause):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    found, out, err = run(*arguments)
    assert (found, out) == (status, "")
    assert cause in err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.slow
def test_a_port_in_use_is_reported():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [
            sys.executable,
            "-m",
            "bnviz",
            "--no-browser",
            f"--port={taken.getsockname()[1]}",
        ]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert "not available" in done.stderr


def test_the_engine_loads_neither_streamlit_nor_pandas():
    check = "import sys, bnviz.cli; print(sys.modules.keys() & {'streamlit', 'pandas'})"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "set()\n"


def test_a_query_on_a_plain_bif_file_loads_no_library_but_numpy(tmp_path):
    bnviz.save(naive_bayes(2), file := tmp_path / "plain.bif")
    check = (
        "import sys; before = set(sys.modules); from bnviz.cli import main; main(sys.argv[1:]); "
        "print(sorted({name.split('.')[0] for name in sys.modules.keys() - before}"
        " - sys.stdlib_module_names))"
    )
    out = subprocess.check_output([sys.executable, "-c", check, "query", file], text=True)
    assert out.splitlines()[-1] == "['bnviz', 'numpy']"


@pytest.mark.parametrize("name", bnviz.__all__)
def test_every_public_name_loads(name):
    assert getattr(bnviz, name).__name__ == name


def test_query_estimates_on_request_and_says_how_far_to_trust_it(run):
    status, out, err = run(
        "query", "lawn.bif", "Rain", "--given", "Wet grass=yes", "--method", "gibbs", "--json"
    )
    assert (status, json.loads(out)["Rain"]["yes"]) == (0, pytest.approx(0.7079, abs=0.03))
    assert "R-hat" in err
    bnviz.save(bnviz.example("asia"), "asia.bif")
    _, out, err = run("query", "asia.bif", "Either", "--method", "gibbs")
    assert "≈" in out
    assert "Not converged. The chains are stuck" in err


def test_query_takes_every_kind_of_finding_and_question(run):
    def answer(*options):
        return json.loads(run("query", "lawn.bif", "--json", *options)[1])

    assert answer("Rain", "--do", "Sprinkler=yes")["Rain"]["yes"] == 0.5
    assert answer("Rain", "--rule-out", "Sprinkler=no")["Rain"]["yes"] == pytest.approx(0.3)
    assert answer("Rain", "--likelihood", "Rain=0.8,0.2")["Rain"]["yes"] == pytest.approx(0.8)
    assert answer("Cloudy", "Rain", "--joint")[1] == {
        "states": {"Cloudy": "yes", "Rain": "no"},
        "probability": pytest.approx(0.1),
    }
    assert [row["probability"] for row in answer("Rain", "--each", "Cloudy")] == pytest.approx(
        [0.8, 0.2, 0.2, 0.8]
    )
    best, second = answer("--most-probable", "--runners-up", "1", "--given", "Wet grass=yes")
    assert list(best["states"].values()) == ["yes", "no", "yes", "yes"]
    assert (best["probability"], second["probability"]) == pytest.approx(
        (0.324 / 0.6471, 0.18 / 0.6471)
    )
    assert (
        run("query", "lawn.bif", "--evidence", "--given", "Wet grass=yes")[1]
        == "P(evidence) = 0.6471\n"
    )
    assert run("query", "lawn.bif", "--likelihood", "Rain=0.8")[0] == 1
    assert "P(evidence) = 0.625" in run("query", "lawn.bif", "--likelihood", "Rain=4,1")[1]
    assert run("query", "lawn.bif", "--joint")[0] == 2


def test_check_fails_for_a_broken_expectation_and_query_takes_a_scenario(run):
    wet, lawn = {"Wet grass": "yes"}, bnviz.example("sprinkler")
    for bound, status, word in ((0.7, 0, "holds"), (0.8, 1, "FAILS")):
        expected = (Check("Rain", "yes", "above", bound, wet),)
        bnviz.save(
            Document(lawn, expectations=expected, scenarios=(Scenario("Wet", wet),)), "x.json"
        )
        line = f"{word}  Given Wet grass=yes, P(Rain=yes) is above {bound}: it is 0.7079."
        assert (run("check", "x.json")[0], run("check", "x.json")[1].splitlines()[0]) == (
            status,
            line,
        )
    assert "0.7079" in run("query", "x.json", "Rain", "--scenario", "Wet")[1]
    bnviz.save(Network([Node("A", ["yes", "no"], table=[1, 0])]), "never.json")
    assert [run("check", "never.json", *more)[0] for more in ([], ["--strict"])] == [0, 1]


def test_an_estimate_that_fails_its_checks_exits_with_1(run):
    bnviz.save(bnviz.example("asia"), "asia.json")
    status, out, err = run("query", "asia.json", "Either", "--method", "gibbs")
    assert (status, out.startswith("Either"), "Not converged" in err) == (1, True, True)
    assert run("query", "asia.json", "Either", "--method", "blocked-gibbs")[0] == 0


def test_a_network_file_is_read_in_the_encoding_named(run, tmp_path):
    text = 'node A { states = ("Plzeň" "Brno"); } potential (A) { data = (0.25 0.75); }'
    (tmp_path / "towns.net").write_bytes(f"net {{ }} {text}".encode("cp1250"))
    status, out, err = run("query", "towns.net", "--encoding", "cp1250")
    assert (status, "Plzeň  0.25" in out, err) == (0, True, "")


def test_a_state_ruled_out_adds_to_those_of_the_scenario(run):
    network = Network([Node("C", ["low", "mid", "high"], table=[0.3, 0.3, 0.4])])
    bnviz.save(Document(network, scenarios=(Scenario("s", {"C": RuledOut(("low",))}),)), "c.json")
    out = run("query", "c.json", "--json", "--scenario", "s", "--rule-out", "C=mid")[1]
    assert json.loads(out)["C"] == {"low": 0, "mid": 0, "high": 1}
