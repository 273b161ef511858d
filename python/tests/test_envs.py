"""The two environments."""

import copy
import pickle
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import nimatron
from nimatron.envs import aec_env, gym_env

MARIENBAD = nimatron.preset("marienbad")
TABLES = [
    pytest.param(preset["position"], players, id=f"{preset['name']}-{players}")
    for preset in nimatron.presets()
    for players in {2, min(3, preset["max_players"])}
] + [pytest.param(nimatron.preset("21"), 20, id="21-20")]

# Any other warning from the libraries is a failure.
pytestmark = pytest.mark.filterwarnings(
    "error",
    # These are true of Nim.
    "ignore:Observation is a single number",
    "ignore:Observation numpy array is all zeros",
    "ignore:Action mask numpy array is all zeros",
    # Before 1.28, PettingZoo says these of any observation that has a mask.
    "ignore:Observation is not a NumPy array",
    "ignore:Observation space for each agent probably should be",
    # One test asks for a wrong mode.
    "ignore:.*not in the possible render_modes",
)


def nim(heaps, ending="normal"):
    return {"variant": "nim", "ending": ending, "heaps": heaps}


def final_rewards(env):
    rewards = {}
    for agent in env.agent_iter():
        _, rewards[agent], terminated, _, _ = env.last()
        env.step(None if terminated else 0)
    return rewards


@pytest.mark.parametrize(("position", "players"), TABLES)
def test_pettingzoo_accepts_the_environment(position, players):
    api_test(aec_env(position, players=players))
    seed_test(lambda: aec_env(position, players=players))


@pytest.mark.parametrize(("position", "players"), TABLES)
def test_gymnasium_accepts_the_environment(position, players):
    check_env(gym_env(position, "medium", players=players, seat=None, render_mode="ansi"))


def test_the_rewards_go_by_the_ending():
    normal = final_rewards(aec_env(nim([5]), players=3))
    assert normal == {"player_0": -1, "player_1": 1, "player_2": -1}
    misere = final_rewards(aec_env(nim([5], "misere"), players=3))
    assert misere == {"player_0": 1, "player_1": -1, "player_2": 1}


def test_only_the_mover_has_actions():
    env = aec_env(nim([1, 2]))
    env.step(1)
    assert env.observe("player_0")["action_mask"].tolist() == [0, 0, 0]
    assert env.observe("player_1")["action_mask"].tolist() == [1, 1, 0]
    assert env.observe("player_1")["observation"].tolist() == [1, 1]


def test_an_illegal_action_loses():
    env = aec_env(nim([1, 2]))
    env.step(0)
    env.step(0)
    assert env.infos["player_1"] == {"illegal_move": "Row 1 is empty."}
    assert final_rewards(env) == {"player_0": 0, "player_1": -1}

    env = gym_env(MARIENBAD)
    env.reset(options={"position": MARIENBAD | {"heaps": [0, 3, 5, 7]}})
    _, reward, terminated, _, info = env.step(0)
    assert (reward, terminated, info["illegal_move"]) == (-1, True, "Row 1 is empty.")
    assert not info["action_mask"].any()


@pytest.mark.parametrize("make", [aec_env, gym_env])
@pytest.mark.parametrize("action", [16, -1, 1.5, None])
def test_what_is_no_action_is_refused_and_play_goes_on(make, action):
    env = make(MARIENBAD)
    env.reset()
    with pytest.raises(ValueError, match="action"):
        env.step(action)
    env.step(np.int64(0))
    assert env.game.observation()[0] == 0


@pytest.mark.parametrize(("seat", "reward"), [(0, -1), (1, 1)])
def test_perfect_play_against_hard_wins_only_from_the_won_seat(seat, reward):
    env = gym_env(MARIENBAD, seat=seat)
    for seed in range(20):
        env.reset(seed=seed)
        rewards = []
        while not env.game.is_over():
            assert env.action_masks().nonzero()[0].tolist() == env.game.legal_actions()
            rewards.append(env.step(env.game.choose(seed=seed))[1])
        assert rewards == [0] * (len(rewards) - 1) + [reward]


def test_a_seed_decides_the_seat_and_the_opponent():
    env = gym_env(nim([1000, 1000]), "easy", seat=None)

    def start(seed):
        observation, info = env.reset(seed=seed)
        return (info["seat"], *observation.tolist())

    starts = [start(seed) for seed in range(20)]
    assert starts == [start(seed) for seed in range(20)]
    assert {seat for seat, *_ in starts} == {0, 1}
    assert len(set(starts)) > 2


def test_a_seed_decides_what_the_agents_sample():
    env = aec_env(nim([1000]))

    def samples(seed):
        env.reset(seed=seed)
        return [env.action_space(agent).sample() for agent in env.agents]

    assert samples(1) == samples(1) != samples(2)


def test_a_game_that_ends_before_the_first_turn_is_reported_by_the_first_step():
    env = gym_env(nim([5]), seat=1)
    _, info = env.reset()
    assert not info["action_mask"].any()
    assert env.step(0)[1:3] == (-1, True)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_the_text_shows_the_board_and_the_turn(capsys):
    env = aec_env(nim([1, 2]), render_mode="ansi")
    assert env.render() == "Row 1 [1 stone]: ●\nRow 2 [2 stones]: ● ●\nplayer_0 is to move."

    env = gym_env(nim([1]), render_mode="human")
    env.reset()
    env.step(0)
    shown = "Row 1 [1 stone]: ●\nplayer_0 is to move.\n\nRow 1 [0 stones]:\nWon by player_0.\n\n"
    assert capsys.readouterr().out == shown


@pytest.mark.parametrize("make", [aec_env, gym_env])
@pytest.mark.parametrize("copied", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_an_environment_can_be_copied(make, copied):
    env = make(MARIENBAD)
    env.reset()
    other = copied(env)
    other.step(0)
    assert (env.game.observation()[0], other.game.observation()[0]) == (1, 0)


def test_gymnasium_makes_a_vector_of_them():
    envs = gymnasium.make_vec("nimatron/Nim-v0", 3, position=MARIENBAD, opponent="easy")
    observations, infos = envs.reset(seed=1)
    assert observations.shape == (3, 4)
    assert infos["action_mask"].shape == (3, 16)


@pytest.mark.parametrize("make", [aec_env, gym_env])
@pytest.mark.parametrize(
    ("position", "settings", "sentence"),
    [
        (nim([100_001]), {}, "needs more than 100000 actions"),
        (nim([0]), {}, "cannot start from a position that has no move"),
        (nimatron.preset("kayles"), {"players": 3}, "for 2 players, not 3"),
        (MARIENBAD, {"render_mode": "rgb_array"}, "use ansi or human"),
    ],
)
def test_a_game_that_cannot_be_set_up_is_refused(make, position, settings, sentence):
    with pytest.raises(ValueError, match=sentence):
        make(position, **settings)


def test_a_wrong_opponent_or_seat_is_refused():
    with pytest.raises(ValueError, match="use easy, medium or hard"):
        gym_env(MARIENBAD, "best")
    with pytest.raises(ValueError, match="from 0 to 1, not 2"):
        gym_env(MARIENBAD, seat=2)


def test_an_opponent_that_is_not_perfect_is_announced():
    with pytest.warns(UserWarning, match="too large to solve"):
        gym_env(nimatron.preset("dawsons-chess", heaps=[200], ending="misere"))


@pytest.mark.filterwarnings("error:This game is too large")
@pytest.mark.parametrize("level", ["easy", "Easy"])
def test_an_easy_opponent_gives_no_warning_in_a_game_too_large_to_solve(level):
    gym_env(nimatron.preset("dawsons-chess", heaps=[200], ending="misere"), level)


def test_without_the_extra_the_package_works_and_the_environments_say_what_to_install(run):
    hide = "import sys; sys.modules.update(numpy=None, gymnasium=None, pettingzoo=None)"
    ran = run(sys.executable, "-c", f"{hide}; import nimatron; print('ok'); import nimatron.envs")
    assert ran.stdout == "ok\n"
    assert ran.stderr.endswith("Run: pip install gymnasium numpy pettingzoo\n")
