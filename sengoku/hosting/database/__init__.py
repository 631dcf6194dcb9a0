"""The database: the one in DATABASE_URL, or else a private PostgreSQL cluster."""

# A file in the data folder. It names a backup that holds everything, until the database is next used.
BACKED_UP = "postgres.backed-up"
