"""The highest id that each table has given out.

Ids stand in addresses and forms, so a page left open must never come to name another row. These
counters therefore survive a migration, a backup and a restore, and never go down.
"""

from collections.abc import Mapping

from sqlalchemy import Connection, inspect, text


def last_ids(connection: Connection) -> dict[str, int]:
    if connection.dialect.name == "postgresql":
        query = """SELECT left(sequencename, -length('_id_seq')), coalesce(last_value, 0)
                   FROM pg_sequences WHERE schemaname = current_schema()"""
    elif inspect(connection).has_table("sqlite_sequence"):
        query = "SELECT name, seq FROM sqlite_sequence"
    else:
        return {}
    return {table: last for table, last in connection.exec_driver_sql(query) if last}


def continue_after(connection: Connection, ids: Mapping[str, int]) -> None:
    """Make each table give out only ids above these."""
    current, tables = last_ids(connection), inspect(connection).get_table_names()
    if connection.dialect.name == "postgresql":
        statements = ["SELECT setval(pg_get_serial_sequence(:table, 'id'), :last)"]
    else:
        statements = [
            "DELETE FROM sqlite_sequence WHERE name = :table",
            "INSERT INTO sqlite_sequence VALUES (:table, :last)",
        ]
    for table, last in ids.items():
        if table in tables and last > current.get(table, 0):
            for statement in statements:
                connection.execute(text(statement), {"table": table, "last": last})
