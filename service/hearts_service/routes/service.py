from flask import Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from hearts_service import metrics
from hearts_service.schemas.fields import Answer, out
from hearts_service.web import answers
from hearts_service.web.call import Call
from hearts_service.web.operations import Resource

resource = Resource("Service", "For load balancers and monitoring.", prefix="")


class Health(Answer):
    status = out("string", "`ok`")


@resource.operation("GET /healthz", "getHealth", Health)
def health(call: Call) -> Response:
    """Check that the process is alive"""
    return answers.answer({"status": "ok"})


@resource.operation("GET /readyz", "getReadiness", Health, errors=["store_unavailable"])
def readiness(call: Call) -> Response:
    """Check that the game store answers"""
    call.games.store.ping()
    return answers.answer({"status": "ok"})


@resource.operation("GET /metrics", "getMetrics", "text/plain")
def get_metrics(call: Call) -> Response:
    """Read Prometheus metrics, summed over this machine's workers"""
    return Response(metrics.exposition(), content_type=CONTENT_TYPE_PLAIN_0_0_4)
