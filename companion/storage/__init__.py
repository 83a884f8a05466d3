"""The database: its tables, connections, migrations and backups."""
