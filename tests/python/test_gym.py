import copy
import re
import warnings

import numpy as np
import pytest

import pmsim

gymnasium = pytest.importorskip("gymnasium", reason="Gymnasium comes from conda-forge, and so needs micromamba")
gym = pytest.importorskip("pmsim.gym")

TASK = {"reward": "x - prev(x)", "terminated": "land", "truncated": "time >= 0.9", "frames": 4}


@pytest.mark.parametrize("engine", ["goldsrc", "css", "idtech4", "cryengine"])
@pytest.mark.filterwarnings("ignore:.*has no teleports")
def test_gymnasiums_own_check_passes_without_a_warning(engine):
    from gymnasium.utils.env_checker import check_env

    scenario = pmsim.load("scenarios/maps/course.map", set={"engine": engine})
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make("pmsim/Movement-v0", scenario=scenario, **TASK).unwrapped)


def test_an_action_is_a_segment_and_the_reward_is_added_up_until_the_episode_ends(floor):
    env = gym.Env(floor, **TASK, observations=["x", "2 * frame"])
    env.reset()
    total, terminated = 0, False
    while not terminated:
        observation, reward, terminated, truncated, _ = env.step(np.float32([1, -0.5, 0.25, 1, -1]))
        total += reward
    row = floor.start().step(frames=99, until="land", forwardmove=400, sidemove=-200, yaw_step=2.5, buttons=["jump"])
    assert observation.tolist() == [row["x"], 2 * row["frame"]] and row["frame"] % 4 != 0
    assert total == pytest.approx(row["x"]) and not truncated


def test_a_move_holds_its_key_so_that_ladders_can_be_climbed():
    scenario = pmsim.load("scenarios/ladder_fast_climb.json", set={"usercmds": None})
    env = gym.Env(scenario, reward="z - prev(z)", actions=["forwardmove", "pitch"], frames=30)
    env.reset()
    assert env.step([1, -0.5])[1] > 30


@pytest.mark.parametrize("limit", [{}, {"max_episode_steps": 20, "render_mode": None}])
def test_the_vector_environment_is_many_single_ones(floor, limit):
    native = gymnasium.make_vec("pmsim/Movement-v0", 5, scenario=floor, **TASK, **limit)
    plain = gymnasium.make_vec("pmsim/Movement-v0", 5, "sync", scenario=floor, **TASK, **limit)
    assert isinstance(native, gym.VectorEnv) and native.observation_space == plain.observation_space
    np.testing.assert_array_equal(native.reset(seed=1)[0], plain.reset(seed=1)[0])
    native.action_space.seed(1)
    endings = np.zeros(2)
    for step in range(120):
        actions = native.action_space.sample()
        actions[0, 3:] = -1
        ours, theirs = native.step(actions), plain.step(actions)
        for mine, other in zip(ours[:4], theirs[:4]):
            np.testing.assert_array_equal(mine, other)
        endings += ours[2].sum(), ours[3].sum()
        if step == 50:
            options = {"reset_mask": np.arange(5) < 2}
            np.testing.assert_array_equal(native.reset(options={**options})[0], plain.reset(options=options)[0])
    assert endings.all()


def test_a_copy_goes_on_by_itself(floor):
    env = gym.Env(floor, reward="frame")
    twin = copy.deepcopy(env)
    assert [each.step(np.zeros(5))[1] for each in (env, env, twin)] == [1, 2, 1]


@pytest.mark.parametrize(
    "options, action, words",
    [
        ({}, [0, 0, np.nan, 0, 0], "action[2]: expected a finite number"),
        ({}, [0, 0], "action: expected numbers in the shape (5,)"),
        ({"reward": "first(x, jump)"}, [0] * 5, "reward: it has no value at frame 1"),
        ({"observations": ["1 / speed"]}, [0] * 5, "observations[0]: '1 / speed': it has no value at frame 1"),
        ({"actions": ["jmp"]}, [0], "actions: expected"),
        ({"terminated": "speeed > 1"}, [0] * 5, "terminated: unknown name 'speeed'"),
        ({"truncated": 100}, [0] * 5, "truncated: expected a str"),
        ({"scenario": "scenarios/jump.json", "truncated": "time > 0.1"}, [0] * 5, "truncated: it holds"),
        ({"rewards": "x"}, [0] * 5, "options: expected terminated, "),
        ({"scenario": "scenarios/jump.json", "terminated": "jump"}, [0] * 5, "no episode could begin"),
    ],
)
def test_bad_input_is_named(floor, options, action, words):
    with pytest.raises(pmsim.Error, match=re.escape(words)):
        gym.Env(**{"scenario": floor, "reward": "speed", **options}).step(action)


def test_row_0_shows_a_flag_as_the_trace_does_and_guesses_nothing_else(floor):
    assert gym.Env(floor, reward="0", observations=["onground", "z"]).reset()[0].tolist() == [0, 36.03125]
    with pytest.raises(pmsim.Error, match="no value at frame 0"):
        gym.Env(floor, reward="0", observations=["z + onground"]).reset()


def test_a_step_with_no_value_must_be_followed_by_a_reset(floor):
    envs = gym.VectorEnv(floor, 2, reward="1 / forwardmove", actions=["forwardmove"])
    for words in ("no value at frame 1 in environment 1", "expected a reset"):
        with pytest.raises(pmsim.Error, match=words):
            envs.step([[1], [0]])
    envs.reset()
    assert envs.step([[1], [-1]])[1].tolist() == [1 / 400, -1 / 400]
