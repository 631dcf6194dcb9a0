FROM python:3.13-slim

ENV PYTHONUNBUFFERED=1 SENGOKU_DATA_DIR=/data
WORKDIR /app

# The dependencies have a layer of their own, which a change to the code leaves alone.
COPY requirements/serve.txt requirements/
RUN python -m pip install --no-cache-dir --no-deps --require-hashes -r requirements/serve.txt

# Only what is named, here and in .dockerignore: a backup or a .env may lie in the checkout.
COPY manage.py LICENSE ./
COPY sengoku sengoku
COPY core core
COPY armies armies
COPY pregame pregame
COPY battles battles
COPY clubs clubs
COPY campaigns campaigns
COPY templates templates
COPY static static
# chmod, since a checkout made under a strict umask is closed to the user below.
RUN chmod -R a+rX . \
    && printf '#!/bin/sh\nexec python /app/manage.py "$@"\n' > /usr/local/bin/sengoku \
    && chmod 755 /usr/local/bin/sengoku \
    && install -d -o 10001 -g 10001 -m 700 /data

USER 10001:10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000, timeout=8); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["sengoku", "serve", "--host", "0.0.0.0"]
