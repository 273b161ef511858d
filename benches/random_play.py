"""Times random play from Python, beside OpenSpiel's `nim`. See docs/python.md.

Every row plays misère 1-3-5-7, which is OpenSpiel's default, and has `random.choice` pick each move.
"""

import random
import statistics
import time
from collections.abc import Callable

import pyspiel

import nimatron
from nimatron.envs import aec_env, gym_env

POSITION = nimatron.preset("marienbad")
ROUNDS = 25
SECONDS_A_ROUND = 0.2
GAMES_A_BATCH = 100

# A function that plays one game, and returns how many steps it took.
Row = Callable[[], int]


def open_spiel() -> Row:
    game = pyspiel.load_game("nim", {"pile_sizes": "1;3;5;7", "is_misere": True})

    def play() -> int:
        state = game.new_initial_state()
        steps = 0
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
            steps += 1
        return steps

    return play


def game_object() -> Row:
    start = nimatron.Game(POSITION)

    def play() -> int:
        game = start.copy()
        steps = 0
        while not game.is_over():
            game.play(random.choice(game.legal_actions()))
            steps += 1
        return steps

    return play


def dicts() -> Row:
    def play() -> int:
        position = POSITION
        steps = 0
        while moves := nimatron.legal_moves(position):
            position = nimatron.play(position, random.choice(moves))
            steps += 1
        return steps

    return play


def pettingzoo() -> Row:
    env = aec_env(POSITION)

    def play() -> int:
        env.reset()
        steps = 0
        for _ in env.agent_iter():
            observation, _, terminated, _, _ = env.last()
            if terminated or observation is None:
                env.step(None)
            else:
                env.step(random.choice(observation["action_mask"].nonzero()[0].tolist()))
                steps += 1
        return steps

    return play


def gymnasium(opponent: str) -> Row:
    env = gym_env(POSITION, opponent)

    def play() -> int:
        _, info = env.reset()
        steps = 0
        terminated = False
        while not terminated:
            action = random.choice(info["action_mask"].nonzero()[0].tolist())
            _, _, terminated, _, info = env.step(action)
            steps += 1
        return steps

    return play


def steps_a_second(play: Row) -> float:
    steps = 0
    start = time.perf_counter()
    while (seconds := time.perf_counter() - start) < SECONDS_A_ROUND:
        steps += sum(play() for _ in range(GAMES_A_BATCH))
    return steps / seconds


def main() -> None:
    random.seed(1)
    rows = {
        "OpenSpiel": open_spiel(),
        "Game": game_object(),
        "legal_moves and play, on dicts": dicts(),
        "aec_env": pettingzoo(),
        "gym_env, against easy": gymnasium("easy"),
        "gym_env, against hard": gymnasium("hard"),
    }

    # The rows take turns, so that a busy moment on the machine slows them alike.
    rates: dict[str, list[float]] = {name: [] for name in rows}
    for _ in range(ROUNDS):
        for name, play in rows.items():
            rates[name].append(steps_a_second(play))

    print(f"{'':32}{'Steps a second':>16}{'x OpenSpiel':>14}  Range")
    for name, each in rates.items():
        ratios = [rate / other for rate, other in zip(each, rates["OpenSpiel"], strict=True)]
        medians = f"{statistics.median(each):16,.0f}{statistics.median(ratios):14.2f}"
        print(f"{name:32}{medians}  {min(ratios):.2f} to {max(ratios):.2f}")


if __name__ == "__main__":
    main()
