"""Learns to gain speed by strafing, with NumPy alone. Run it with tools/python.

A policy is a few weights, which turn what a player feels into a turn of the view and two moves. Each generation tries
hundreds of them at once, one for each player of a batch, and breeds the next from the best: the cross-entropy method.
"""

import numpy as np
from numpy.typing import NDArray

import pmsim

PLAYERS, ELITE, GENERATIONS, FRAMES = 512, 48, 40, 400
FEATURES, ACTIONS = 4, 3

scenario = pmsim.load(
    {
        "cvars": {"bxt_bhopcap": 0},
        "brushes": [{"mins": [-100000, -100000, -16], "maxs": [100000, 100000, 0]}],
        "player": {"feet": [0, 0, 0]},
        "usercmds": [{"seconds": 0.5, "keys": ["forward"]}],
    }
)
batch = scenario.batch(PLAYERS, columns=["vx", "vy", "speed", "yaw", "onground"])


def final_speeds(weights: NDArray[np.float64]) -> NDArray[np.float32]:
    """Plays an episode of hopping, in which each player follows a policy of its own."""
    rows = batch.reset()
    for _ in range(FRAMES):
        course = np.degrees(np.arctan2(rows["vy"], rows["vx"]))
        drift = (course - rows["yaw"] + 180) % 360 - 180
        features = np.stack([np.ones(PLAYERS), drift / 10, 320 / (rows["speed"] + 1), rows["onground"]], axis=1)
        turn, forward, side = np.tanh(np.einsum("pf,pfa->ap", features, weights))
        rows = batch.step(
            yaw_step=10 * turn,
            forwardmove=400 * forward,
            sidemove=400 * side,
            buttons=np.where(rows["onground"] == 1, pmsim.Button.jump, 0),
        )
    return rows["speed"]


def main() -> None:
    random = np.random.default_rng(1)
    mean, spread = np.zeros((FEATURES, ACTIONS)), np.ones((FEATURES, ACTIONS))
    print(f"a run-up reaches {batch.rows['speed'][0]:.0f} units a second")
    for generation in range(1, GENERATIONS + 1):
        weights = random.normal(mean, spread, (PLAYERS, FEATURES, ACTIONS))
        speeds = final_speeds(weights)
        best = weights[np.argsort(speeds)[-ELITE:]]
        mean, spread = best.mean(axis=0), best.std(axis=0) + 0.01
        if generation == 1 or generation % 10 == 0:
            print(f"generation {generation}: the median player ends at {np.median(speeds):.0f}")

    perfect = scenario.start().step(frames=FRAMES, strafe={"dir": "left"}, auto=["jump"])
    print(f"perfect strafing ends at {perfect['speed']:.0f}")


if __name__ == "__main__":
    main()
