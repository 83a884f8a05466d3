import shlex
from types import SimpleNamespace

import pytest

from companion.cli import main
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
