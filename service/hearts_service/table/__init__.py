"""A game with people at it: seats, tokens, the clock, undo and the bots' replies. No I/O."""
