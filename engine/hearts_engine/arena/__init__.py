"""Duplicate matches between players, with confidence intervals."""

from hearts_engine.arena.match import play_match
from hearts_engine.arena.players import PlayerFailed
from hearts_engine.arena.results import Estimate, MatchResult, Standing

__all__ = ["Estimate", "MatchResult", "PlayerFailed", "Standing", "play_match"]
