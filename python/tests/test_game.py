"""The class `Game`."""

import copy
import pickle
import random

import pytest

import nimatron
from nimatron import Game

NAMES = [preset["name"] for preset in nimatron.presets()]


@pytest.mark.parametrize("name", NAMES)
def test_a_game_keeps_step_with_the_functions(name):
    random.seed(1)
    position = nimatron.preset(name)
    game = Game(position)
    while not nimatron.is_over(position):
        assert not game.is_over()
        assert game.winners() == []
        moves = nimatron.legal_moves(position)
        assert [game.move_of(action) for action in game.legal_actions()] == moves

        move = random.choice(moves)
        game.play(game.action_of(move))
        position = nimatron.play(position, move)
        assert game.position == position
    assert game.is_over()
    with pytest.raises(ValueError, match="The game is over."):
        game.play(0)


@pytest.mark.parametrize(("ending", "winners"), [("normal", [1]), ("misere", [0, 2])])
def test_the_last_mover_is_the_one_winner_or_the_one_loser(ending, winners):
    game = Game({"variant": "nim", "ending": ending, "heaps": [5]}, players=3)
    movers = []
    while not game.is_over():
        movers.append(game.mover)
        game.play(0)
    assert movers == [0, 1, 2, 0, 1]
    assert game.winners() == winners


def test_a_refused_action_changes_nothing():
    game = Game(nimatron.preset("marienbad"))
    game.play(0)
    refusals = {0: "Row 1 is empty.", 16: "from 0 to 15, not 16.", -1: "not -1.", "1": "not '1'."}
    for action, sentence in refusals.items():
        with pytest.raises(ValueError, match=sentence):
            game.play(action)
    with pytest.raises(ValueError, match="call action_of"):
        game.play({"heap": 1, "take": 1})
    assert (game.observation(), game.mover) == ([0, 3, 5, 7], 1)


def unpickled(game):
    return pickle.loads(pickle.dumps(game))


@pytest.mark.parametrize("copied", [Game.copy, copy.copy, copy.deepcopy, unpickled])
def test_a_copy_goes_on_by_itself(copied):
    game = Game(nimatron.preset("marienbad"), players=3)
    game.play(15)
    other = copied(game)
    other.play(0)

    assert (game.observation(), game.mover) == ([1, 3, 5, 0], 1)
    assert (other.observation(), other.mover) == ([0, 3, 5, 0], 2)
    other.reset()
    assert (other.observation(), other.mover) == ([1, 3, 5, 7], 0)


def test_a_game_can_be_played_in_during_its_own_search():
    game = Game(nimatron.preset("marienbad"))

    # `choose` reads the seed just before it searches, so this stands for another thread.
    class Seed:
        def __index__(self):
            game.play(0)
            return 1

    assert game.choose(seed=Seed()) in range(16)
    assert game.mover == 1


def test_another_start_keeps_the_actions():
    game = Game(nimatron.preset("marienbad"))
    game.reset(nimatron.preset("marienbad", heaps=[0, 0, 1, 2]))
    assert game.legal_actions() == [4, 9, 10]

    with pytest.raises(ValueError, match="Nim 2-3-5-7 does not fit in Nim 1-3-5-7."):
        game.reset(nimatron.preset("marienbad", heaps=[2, 3, 5, 7]))
    assert game.observation() == [0, 0, 1, 2]
