"""Alembic's entry point. `schema.migrate` hands it a connection inside a transaction."""

from alembic import context

from companion.storage.models import Base

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Base.metadata,
    render_as_batch=True,  # SQLite alters a table by rebuilding it
)
context.run_migrations()
