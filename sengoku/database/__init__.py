"""The private PostgreSQL cluster, used when DATABASE_URL is not set."""

# A file in the data folder. It names a backup that holds everything, until the database is next used.
BACKED_UP = "postgres.backed-up"
