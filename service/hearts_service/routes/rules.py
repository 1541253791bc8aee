from flask import Response

from hearts_service.present.rules import catalogue
from hearts_service.schemas.rules import RulesCatalogue
from hearts_service.web import answers
from hearts_service.web.call import Call
from hearts_service.web.operations import Resource

resource = Resource("Rules", "The variants, house rules and levels on offer.")


@resource.operation("GET /rules", "getRules", RulesCatalogue, etag=True)
def rules(call: Call) -> Response:
    """List the variants, options and levels

    Each has a label, a default and a description, so a settings form can be generated.
    """
    return answers.cacheable(call.request, catalogue())
