import json
import re
import shlex
import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from companion import config
from companion.cli import main, serve
from tests.support.cards import CASES

ROOT = CASES.parent.parent


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "data"))
    monkeypatch.delenv("COMPANION_DATABASE_URL", raising=False)
    monkeypatch.chdir(ROOT)

    def run(line):
        status = main(shlex.split(line))
        return SimpleNamespace(status=status, **capsys.readouterr()._asdict())

    return run


def test_score_prints_the_contracted_json(run):
    result = run("score tests/cases/whole-match.json --json")
    deals = [[2960, 2040], [950, 4165], [-760, 2875], [3305, 1800]]
    match = {
        "deals": [{"scores": scores, "problems": []} for scores in deals],
        "totals": [6455, 10880],
        "finished": True,
        "winners": [1],
    }
    assert (result.status, json.loads(result.out)) == (0, {"matches": [match, match]})


def test_refused_deals_score_nothing_and_exit_with_1(run):
    result = run("score tests/cases/refused.json --json")
    matches = json.loads(result.out)["matches"]
    problems = [match["deals"][0]["problems"] for match in matches]
    assert result.status == 1
    assert [
        [(p["code"], p["team"]) for p in found if p["severity"] == "error"] for found in problems
    ] == [
        [("below_minimum", 0)],
        [("out_without_books", 0)],
        [("two_teams_out", None)],
        [("too_many_cards", None)],
        [("too_many_wilds", 0)],
        [("duplicate_open_meld", 0)],
        [("points_impossible", 0)],
    ]
    assert {(match["deals"][0]["scores"], *match["totals"]) for match in matches} == {(None, 0, 0)}


def test_check_and_suggest_print_the_contracted_json(run):
    expected = {
        "opens": True,
        "points": 75,
        "minimum": 50,
        "melds": ["5 5 5", "A A A"],
        "problems": [],
    }
    assert json.loads(run("check --top 5 --json '5 5 5' 'a a a'").out) == expected
    assert json.loads(run("suggest --top 5 --json '5 5 A A A 9 B3'").out) == expected


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("check --deal 2 555 AAA", 1, "15 short"),
        ("check 'three kings and a joker'", 0, "Opens with 80"),
        ("check KKQ AAA", 1, "mixes kings and queens"),
        ("check --rules progressive AAA", 1, "30 short"),
        ("check --rules race-to-10000 --total 5000 AAA", 1, "60 short"),
        ("suggest K K K 4", 1, "20 short"),
    ],
)
def test_verdicts(run, line, status, said):
    result = run(line)
    assert (result.status, said in result.out) == (status, True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("check KKK 'A A banana'", "Meld 2: At character 5"),
        ("check --top 'K K' KKK", "--top takes one card"),
        ("check --deal 5 KKK", "these rules have 4 deals"),
        ("check --deal x KKK", "--deal"),
        ("check ''", "has no cards"),
        ("check", "Missing argument"),
        ("check --rules official KKK", "is no file, and none of standard"),
        ("check --rules tests/cases/refused.json KKK", "“format”: There is no such setting"),
        ("score missing.json", "missing.json: No such file"),
        ("score tests", "tests: Is a directory"),
        ("score README.md", "Line 1, column 1"),
        ("import docs/screens.png", "docs/screens.png: "),
        ("import tests/sheets/pad.csv --column Nope=ignore", "No column has the heading"),
        ("export --group Nobody", "Name a group with --group: “Home”"),
        ("export --output missing/all.csv", "No such file"),
        ("frobnicate", "No such command"),
    ],
)
def test_unreadable_input_gets_one_line_and_exits_with_2(run, line, cause):
    result = run(line)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert cause in result.err


def test_import_and_export(run, tmp_path):
    dry = run("import tests/sheets/row-per-team.csv --dry-run")
    assert not (tmp_path / "data").exists()
    assert run("import tests/sheets/row-per-team.csv").out == "Stored 2 matches.\n"
    assert "2 were there already" in run("import tests/sheets/row-per-team.csv").out
    assert run("import tests/cases/refused.json").status == 1
    assert run("export").out == dry.out
    run(f"export --output {tmp_path / 'all.xlsx'}")
    assert run(f"import {tmp_path / 'all.xlsx'} --dry-run").out == dry.out


def test_a_column_is_corrected_by_its_heading_or_its_letter(run):
    for column in ("'book points'", "e"):
        read = run(f"import tests/sheets/row-per-deal.csv --dry-run --column {column}=ignore")
        assert json.loads(read.out)["matches"][0]["deals"][0]["teams"][0]["total"] == 920


def test_an_export_replaces_no_database_and_no_file_by_nothing(run, tmp_path):
    run("import tests/cases/whole-match.json")
    run(f"export --output {tmp_path / 'all.json'}")
    assert run("export --output -").out == (tmp_path / "all.json").read_text("utf-8")
    run(f"backup {tmp_path / 'copy'}")
    for name, options, reason in (
        ("copy", "", "is a database"),
        ("all.json", f"--data {tmp_path / 'typo'}", "no matches"),
    ):
        before = (tmp_path / name).read_bytes()
        refused = run(f"export --output {tmp_path / name} {options}")
        assert (refused.status, reason in refused.err) == (2, True)
        assert (tmp_path / name).read_bytes() == before


def test_an_export_is_not_named_as_what_it_is_not(run, tmp_path):
    assert ".xlsx or .csv, not .xls" in run(f"export --output {tmp_path / 'all.xls'}").err


@pytest.mark.skipif(sys.platform != "linux", reason="Needs /dev/full.")
def test_a_full_disk_behind_the_output_is_no_traceback():
    command = [sys.executable, "-E", "-m", "companion", "check", "A A A"]
    with Path("/dev/full").open("w") as full:
        result = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (result.returncode, result.stderr) == (2, "companion: No space left on device.\n")


def test_a_backup_of_a_mistyped_folder_is_no_success(run, tmp_path):
    assert run(f"backup --data {tmp_path / 'typo'}").status == 2
    assert not list(tmp_path.rglob("*.sqlite"))


def test_a_busy_port_names_the_option(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run(f"--host 127.0.0.1 --port {taken.getsockname()[1]} --no-browser")
    assert (result.status, "choose another port with --port" in result.err) == (2, True)


def test_by_default_it_serves_the_home_network_and_prints_a_code(run, monkeypatch):
    asked = []

    def listen_on_loopback_instead(settings):
        asked.append((settings.host, settings.port))
        return socket.create_server(("127.0.0.1", 0))

    monkeypatch.setattr(serve, "_listen", listen_on_loopback_instead)
    monkeypatch.setattr(serve, "_has_screen", lambda: False)
    monkeypatch.setattr(serve.signal, "signal", lambda *_: None)
    monkeypatch.setattr("companion.web.server.serve", lambda *_: None)
    monkeypatch.setattr(
        "companion.web.addresses._network_addresses", lambda: ["192.0.2.1", "192.0.2.2"]
    )
    printed = run("").out
    assert asked == [("0.0.0.0", 8270)]
    assert re.search(
        r"█.*go to http://192.0.2.1:\d+ and type the code \w{6}.*try http://192.0.2.2",
        printed,
        re.S,
    )


def test_an_installed_copy_keeps_its_data_in_the_users_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("COMPANION_DATA", raising=False)
    assert config.Config.from_environment().data_dir == ROOT / "instance"
    monkeypatch.setattr(config, "_CHECKOUT", tmp_path)
    assert config.Config.from_environment().data_dir.name == "hand-and-foot-companion"


def examples():
    for page in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))):
        for block in re.findall(r"```console\n(.*?)```", page.read_text(encoding="utf-8"), re.S):
            yield from re.findall(r"\$ companion (.*)\n([^$]*)", block)


@pytest.mark.parametrize(("line", "printed"), list(examples()))
def test_the_manuals_examples_print_what_they_show(run, line, printed):
    assert run(line).out == printed
