"""Nim for reinforcement learning: `aec_env` is for PettingZoo, and `gym_env` for Gymnasium."""

try:
    from nimatron.envs._aec import NimAECEnv, aec_env
    from nimatron.envs._gym import NimGymEnv, gym_env
except ModuleNotFoundError as error:
    advice = f"nimatron.envs needs {error.name}. Run: pip install gymnasium numpy pettingzoo"
    raise ModuleNotFoundError(advice, name=error.name) from error

__all__ = ["NimAECEnv", "NimGymEnv", "aec_env", "gym_env"]
