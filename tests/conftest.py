import os

import pytest
from hypothesis import HealthCheck, settings

from companion.config import Config
from companion.services.groups import only_group
from companion.storage.database import db
from companion.web import create_app
from tests.support.app import Visitor, scratch_database

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"A skipped test is a failure in CI: {report.longrepr}"
    return report


@pytest.fixture
def config(tmp_path):
    with scratch_database() as url:
        yield Config(tmp_path / "data", database_url=url, daily_backups=False)


@pytest.fixture
def app(config):
    """With its context pushed, so that a test can call the services."""
    app = create_app(config)
    app.testing = True
    app.test_client_class = Visitor
    with app.app_context():
        yield app
        db.session.close()
        db.engine.dispose()


@pytest.fixture
def group_id(app):
    return only_group().id


@pytest.fixture
def client(app):
    return app.test_client()
