"""gunicorn's settings: ``gunicorn -c python:hearts_service.server.config``.

The master imports nothing here that gevent must patch first, such as ``ssl`` or ``redis``.
"""

import os
import resource
import shutil
import tempfile
from contextlib import suppress
from glob import glob
from typing import Any

wsgi_app = "hearts_service.app:create_app()"
worker_class = "hearts_service.server.worker.Worker"
logger_class = "hearts_service.server.logger.Logger"
worker_connections = 20_000  # each open stream takes one; at the default 1,000, moves time out
keepalive = 75  # longer than a load balancer's usual 60, so that it is the one to close
graceful_timeout = 8
limit_request_line = 8190
control_socket_disable = True

_METRICS_FOLDER = "PROMETHEUS_MULTIPROC_DIR"


def on_starting(server: Any) -> None:
    # Two workers with two BLAS threads each were nine times slower than with one.
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    os.environ[_METRICS_FOLDER] = tempfile.mkdtemp(prefix="hearts-metrics-")
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError):  # macOS reports a higher ceiling than it grants
        wanted = 2 * worker_connections
        wanted = wanted if hard == resource.RLIM_INFINITY else min(hard, wanted)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def child_exit(server: Any, worker: Any) -> None:
    # As prometheus_client's mark_process_dead, which would import ssl into the master.
    for gauge in glob(f"{os.environ[_METRICS_FOLDER]}/gauge_live*_{worker.pid}.db"):
        os.remove(gauge)


def on_exit(server: Any) -> None:
    shutil.rmtree(os.environ[_METRICS_FOLDER], ignore_errors=True)
