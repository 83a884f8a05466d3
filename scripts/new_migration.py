"""Draft the migration for a change to the models: uv run scripts/new_migration.py "Add X"."""

import subprocess
import sys

from alembic import command
from sqlalchemy import make_url

from companion.storage.database import direct_connection
from companion.storage.schema import alembic_config, known_versions, migrate

if __name__ == "__main__":
    with direct_connection(make_url("sqlite://")) as connection:
        migrate(connection)
        version = f"{len(known_versions()) + 1:04}"
        command.revision(alembic_config(connection), sys.argv[1], autogenerate=True, rev_id=version)
    subprocess.run([sys.executable, "-m", "ruff", "format", "companion/storage"], check=True)
