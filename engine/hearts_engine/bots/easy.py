"""A beginner's habits: pass high cards and play low ones."""

from itertools import combinations

from hearts_engine.bots.judgement import Judgement, from_merits
from hearts_engine.cards import Cards
from hearts_engine.rules import PASS_SIZE
from hearts_engine.view import View


def choose(view: View) -> Cards:
    return judge(view).options[0].cards


def judge(view: View) -> Judgement:
    merits: dict[Cards, float]
    if view.passing:
        highest = sorted(sorted(view.legal, key=lambda card: card.rank)[-4:])
        merits = {
            cards: sum(card.rank for card in cards) for cards in combinations(highest, PASS_SIZE)
        }
    else:
        merits = {(card,): -card.rank for card in view.legal}
    return from_merits(merits, temperature=2)
