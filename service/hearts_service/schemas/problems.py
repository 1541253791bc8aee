"""What every error looks like."""

from hearts_service.problems import CODES
from hearts_service.schemas.fields import CARDS, Answer, growing, many, out, sometimes


class FieldError(Answer):
    field = out("string", "A path such as `players.2.name`, a parameter or a header.")
    detail = out("string")


class Problem(Answer):
    """An RFC 9457 problem. A refused request changes nothing."""

    type = out("string", "Always `about:blank`: go by `code`.")
    title = out("string", "The status in words.")
    status = out("integer")
    code = out(growing(CODES), "Stable. Each operation lists its own.")
    detail = out("string", "The cause, in words meant for a player.")
    errors = many(FieldError)
    legal_cards = sometimes(out(CARDS, "With a refused move: what the seat may pass or play now."))
