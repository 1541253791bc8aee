"""Training plays the engine's game, and sees it as the served network does."""
# ruff: noqa: E402

import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="needs PyTorch, from the `train` extra")

from hearts_engine import Rules
from hearts_engine.bots.hard import encode
from hearts_engine.training import table as tensor_rules
from hearts_engine.training.utility import reward
from tests.training.rounds import sample_rounds
from tests.training.tensors import inputs, replay, setting_of


@pytest.fixture(scope="module")
def rounds():
    return sample_rounds(150)


@pytest.fixture(scope="module")
def replayed(rounds):
    torch.set_num_threads(1)  # more only slow such small tensors down
    return replay(rounds)


def test_turns_and_legal_cards_are_the_engines(replayed):
    setting, history, _ = replayed
    for table, views in history:
        legal = tensor_rules.legal_cards(setting, table).numpy()
        for view, turn, cards in zip(views, table.turn.tolist(), legal, strict=True):
            if view is not None:
                assert (turn, tuple(np.flatnonzero(cards))) == (view.seat, view.legal)


def test_points_are_the_engines(rounds, replayed):
    setting, _, finished = replayed
    shares = tensor_rules.round_points(setting, finished).tolist()
    for (rules, record), row in zip(rounds, shares, strict=True):
        assert tuple(round(share * rules.total_penalty) for share in row) == record.points
    moons = setting.moon[tensor_rules.moon_shooter(setting, finished).any(1)]
    assert set(moons.tolist()) == {tensor_rules.OLD_MOON, tensor_rules.NEW_MOON}


def test_inputs_are_the_served_ones(replayed):
    setting, history, _ = replayed
    for step, (table, views) in enumerate(history):
        real = [index for index, view in enumerate(views) if view is not None]
        served = np.stack([encode(views[index]) for index in real])
        trained = inputs(setting, table)[real]
        np.testing.assert_allclose(served, trained, atol=1e-5, err_msg=f"step {step}")


def test_a_moon_that_loses_the_game_is_worth_less_than_playing_on(rounds):
    _, record = rounds[0]
    close_game = (Rules(), record._replace(scores=(60, 20, 80, 50)))
    moon, quiet_round = torch.tensor([[0, 26, 26, 26], [3, 13, 4, 6]]) / 26
    worth = reward(setting_of([close_game] * 2), torch.stack([moon, quiet_round]))[:, 0]
    assert worth[0] < worth[1]
