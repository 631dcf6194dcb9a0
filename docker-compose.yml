# `docker compose up --build -d` serves http://127.0.0.1:8000/. docs/hosting/hosting.md explains the settings.
name: sengoku

services:
  app:
    build: .
    restart: unless-stopped
    init: true
    # Time for the backup that it takes on stopping.
    stop_grace_period: 2m
    depends_on:
      database:
        condition: service_healthy
    environment:
      DATABASE_URL: postgresql://sengoku@database/sengoku
      # Apart from the URL, so that it needs no escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:-sengoku}
      SENGOKU_COMMAND: docker compose run --rm app sengoku
      SENGOKU_PUBLIC_URL: ${SENGOKU_PUBLIC_URL:-}
      SENGOKU_TRUSTED_PROXIES: ${SENGOKU_TRUSTED_PROXIES:-}
      SENGOKU_PLAYERS_PER_ADDRESS: ${SENGOKU_PLAYERS_PER_ADDRESS:-}
      SENGOKU_SECRET_KEY: ${SENGOKU_SECRET_KEY:-}
      SENGOKU_SMTP_URL: ${SENGOKU_SMTP_URL:-}
      SENGOKU_MAIL_FROM: ${SENGOKU_MAIL_FROM:-}
    ports:
      - ${SENGOKU_BIND:-127.0.0.1}:${SENGOKU_PORT:-8000}:8000
    volumes:
      # The secret key and the automatic backups, apart from the database's own volume.
      - data:/data
    # Its health check is in the Dockerfile.

  database:
    image: postgres:17
    restart: unless-stopped
    # A statement that fails may quote a secret link or a sealed order.
    command: postgres -c log_min_error_statement=panic -c log_error_verbosity=terse
    environment:
      POSTGRES_USER: sengoku
      POSTGRES_DB: sengoku
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-sengoku}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the image's first run starts a temporary server on the socket alone.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=sengoku"]
      interval: 5s
      timeout: 5s
      retries: 12

volumes:
  data:
  database:
