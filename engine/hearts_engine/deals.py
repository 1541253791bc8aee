"""Deals: shuffled from a seed, arranged by hand, packed for storage, and hashed for proof."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from hearts_engine.cards import DECK, Card, Cards, first_repeat
from hearts_engine.errors import invalid
from hearts_engine.notation import CardsIn, format_cards, parse_cards
from hearts_engine.rules import HAND_SIZE, SEATS

Deal = tuple[Cards, ...]  # four sorted hands

PACKED_DEAL_SIZE = 13


def shuffled_deal(seed: int | str, round_number: int) -> Deal:
    """Order the cards by SHA-256 of ``seed:round:card``; seat 0 gets the first 13, and so on."""
    prefix = f"{seed}:{round_number}:"
    order = sorted(DECK, key=lambda card: sha256((prefix + card.code).encode()).digest())
    return tuple(tuple(sorted(order[seat * HAND_SIZE : (seat + 1) * HAND_SIZE])) for seat in SEATS)


def parse_deal(hands: Sequence[CardsIn], field: str = "deal") -> Deal:
    if not isinstance(hands, list | tuple) or len(hands) != len(SEATS):
        raise invalid("A deal is a list of four hands, in seat order.", field)
    deal = tuple(tuple(sorted(parse_cards(hands[seat], f"{field}.{seat}"))) for seat in SEATS)
    for seat, hand in enumerate(deal):
        if len(hand) != HAND_SIZE:
            raise invalid(f"Seat {seat} is dealt {len(hand)} cards, not 13.", f"{field}.{seat}")
    dealt = [card for hand in deal for card in hand]
    if (twice := first_repeat(dealt)) is not None:
        missing = next(card for card in DECK if card not in dealt)
        raise invalid(f"The {twice.name} is dealt twice, and the {missing.name} to nobody.", field)
    return deal


def deal_hash(deal: Deal, salt: str) -> str:
    """Shown before a round, so that anyone can check the deal and salt revealed after it."""
    return sha256(f"{salt}:{'/'.join(map(format_cards, deal))}".encode()).hexdigest()


def pack_deal(deal: Deal) -> bytes:
    """Two bits a card, lowest first: the seat that holds it."""
    bits = sum(seat << 2 * card for seat in SEATS for card in deal[seat])
    return bits.to_bytes(PACKED_DEAL_SIZE, "little")


def unpack_deal(packed: bytes) -> Deal:
    hands: tuple[list[Card], ...] = ([], [], [], [])
    bits = int.from_bytes(packed, "little")
    for card in DECK:
        hands[bits & 3].append(card)
        bits >>= 2
    if any(len(hand) != HAND_SIZE for hand in hands):
        raise invalid("These bytes are not a packed deal.")
    return tuple(map(tuple, hands))


class Dealer(NamedTuple):
    """Where a game's deals come from: the arranged ones first, then the seed."""

    seed: int | str
    arranged: tuple[bytes, ...] = ()  # packed, so that a long list costs nothing until dealt

    @classmethod
    def of(cls, seed: int | None = None, deals: Sequence[Sequence[CardsIn]] = ()) -> Dealer:
        """Without a seed, the deals come from 128 secret random bits."""
        arranged = (parse_deal(hands, f"deals.{index}") for index, hands in enumerate(deals))
        return cls(secrets.token_hex(16) if seed is None else seed, tuple(map(pack_deal, arranged)))

    def deal(self, round_number: int) -> Deal:
        if round_number <= len(self.arranged):
            return unpack_deal(self.arranged[round_number - 1])
        return shuffled_deal(self.seed, round_number)
