# constraints.txt is frozen on this version of Python.
FROM python:3.11-slim AS base

FROM base AS build
COPY . /source
RUN python -m venv /opt/hearts \
 && /opt/hearts/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM base
COPY --from=build /opt/hearts /opt/hearts
RUN useradd --uid 10001 --create-home hearts
# By number, so that an orchestrator can verify that it is not root.
USER 10001
ENV PATH=/opt/hearts/bin:$PATH PORT=8000
EXPOSE 8000

# Not /readyz: the service outlives a Redis outage, and a restart would not end one.
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
  CMD no_proxy=127.0.0.1 python -c "import urllib.request as web; web.urlopen('http://127.0.0.1:$PORT/healthz')"

# exec, so that SIGTERM reaches gunicorn.
CMD ["sh", "-c", "exec hearts serve --require-redis --host 0.0.0.0 --port $PORT"]
