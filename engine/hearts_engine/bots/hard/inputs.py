"""The networks' inputs."""

import numpy as np
from numpy.typing import NDArray

from hearts_engine.bots.hard.network import Floats
from hearts_engine.view import View


def encode(view: View) -> Floats:
    rules = view.rules
    total = rules.total_penalty
    points = np.array(rules.card_points) / total
    plays = [(view.place(seat), card) for seat, card in view.plays()]
    planes = np.zeros((19, 52))
    hand, out, in_trick, winning, worth = planes[0], planes[1], planes[6], planes[7], planes[15]
    hand[list(view.hand)] = 1
    out[:] = 1 - hand
    worth[:] = 4 * points
    voids, penalty, bonus = np.zeros((4, 4)), np.zeros(4), np.zeros(4)
    led_suit = best_seat = -1
    for start in range(0, len(plays), 4):
        trick = plays[start : start + 4]
        cards, suit = [card for _, card in trick], trick[0][1] // 13
        best, seat_of_best = max((card, seat) for seat, card in trick if card // 13 == suit)
        out[cards] = 0
        planes[8, cards[0]] = 1
        planes[11, cards] = (start // 4 + 1) / 13
        for seat, card in trick:
            planes[2 + seat, card] = 1
            if card // 13 != suit:
                planes[10, card] = voids[seat, suit] = 1
        if len(trick) == 4:
            planes[9, best] = 1
            worth[cards] = 0
            penalty[seat_of_best] += points[cards].clip(min=0).sum()
            bonus[seat_of_best] += (points[cards] < 0).sum()
        else:
            in_trick[cards] = winning[best] = 1
            led_suit, best_seat = suit, seat_of_best
            planes[18, best : 13 * suit + 13] = hand[best : 13 * suit + 13]
    planes[12, list(view.passed)] = planes[13, list(view.received)] = planes[
        14, list(view.legal)
    ] = 1
    hand_by_suit, out_by_suit = hand.reshape(4, 13), out.reshape(4, 13)
    out_count, out_below = out_by_suit.sum(1), out_by_suit.cumsum(1) - out_by_suit
    planes[16] = (hand_by_suit * out_below / 6).ravel()
    planes[17] = (hand_by_suit * (out_count[:, None] - out_below) / 6).ravel()

    def one_hot(index: int, size: int) -> NDArray[np.bool_]:
        return np.arange(size) == index

    played = [card for _, card in plays]
    broken = view.hearts_broken or not rules.must_break_hearts
    has_penalty = penalty > 0
    scoreboard = np.zeros(13)
    if view.scores is not None:
        scores, target = np.roll(view.scores, -view.seat) / total, rules.target / total
        rounds_left = 0.8 + max(0, target - scores.max()) / 0.3
        odds = np.exp((scores.min() - scores) / (0.25 * rounds_left**0.5))
        gaps, danger = (scores - scores[0]).clip(-3, 3), (2 - (target - scores)).clip(0, 2)
        scoreboard = np.concatenate([[1], gaps, danger, 2 * odds / odds.sum()])
    parts = [
        planes.ravel(),
        voids[1:].ravel(),
        hand_by_suit.sum(1) / 6,
        hand_by_suit.sum(1) == 0,
        out_count / 6,
        2 * penalty,
        has_penalty,
        bonus > 0,
        (has_penalty.sum() == has_penalty) & (rules.moon != "off"),
        [4 * points @ in_trick],
        one_hot(-1 if view.passing else len(played) // 4, 13),
        one_hot(-1 if view.passing else len(played) % 4, 4),
        one_hot(len(view.passed) if view.passing else -1, 3),
        one_hot(view.pass_direction.offset, 4),
        one_hot(led_suit, 4),
        one_hot(best_seat, 4),
        [broken, rules.variant == "black_maria", rules.variant == "spot"],
        [
            rules.moon == "old",
            rules.moon == "new",
            rules.queen_breaks_hearts,
            rules.points_on_first_trick,
        ],
        scoreboard,
        np.zeros(7),
    ]
    return np.concatenate(parts).astype(np.float32)
