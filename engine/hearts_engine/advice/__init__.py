"""Advice: the best choice and why, in a game or for a position described, and reviews."""

from hearts_engine.advice.hints import Hint, advise
from hearts_engine.advice.lookup import hint
from hearts_engine.advice.reasons import REASONS, Reason
from hearts_engine.advice.reviews import Review, Verdict, review

__all__ = ["REASONS", "Hint", "Reason", "Review", "Verdict", "advise", "hint", "review"]
