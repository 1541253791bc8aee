"""Random rounds a second through the engine's public API, beside OpenSpiel's from Python."""

import random
import time

import pyspiel

from hearts_engine import Game

ROUNDS = 500
THEIR_GAME = pyspiel.load_game("hearts")


def ours(rng):
    game = Game.start(seed=rng.getrandbits(32), max_rounds=1)
    while not game.finished:
        seat = game.waiting_for[0]
        legal = game.round.legal_cards(seat)
        if game.round.passing:
            game = game.pass_cards(seat, rng.sample(legal, 3))
        else:
            game = game.play(seat, rng.choice(legal))


def theirs(rng):
    state = THEIR_GAME.new_initial_state()
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))


if __name__ == "__main__":
    rng, seconds = random.Random(0), {ours: 0, theirs: 0}
    for _ in range(10):
        for play in seconds:
            began = time.process_time()
            for _ in range(ROUNDS):
                play(rng)
            seconds[play] += time.process_time() - began
    own, other = (10 * ROUNDS / spent for spent in seconds.values())
    print(f"rounds a second: ours {own:.0f}, OpenSpiel {other:.0f}, ratio {own / other:.2f}")
