"""Trains a tabular agent by Q-learning, and plots its exact regret as it learns.

Run it with Gymnasium and Matplotlib installed: python learning_curve.py
"""

import gymnasium as gym
import numpy as np
from matplotlib.figure import Figure

import cutcard.gym

TABLES, STEPS, EXPLORATION = 512, 4096, 0.2

envs = gym.make_vec("cutcard/Blackjack-v0", TABLES, config="gymnasium")
random = np.random.default_rng(1)
# Indexed by total, up card, softness and action.
q, visits = np.zeros((32, 11, 2, 2)), np.zeros((32, 11, 2, 2))
episodes, regrets = [], []

state, _ = envs.reset(seed=1)
was_over, finished = np.zeros(TABLES, bool), 0
for step in range(1, STEPS + 1):
    explores = random.random(TABLES) < EXPLORATION
    action = np.where(explores, random.integers(2, size=TABLES), q[state].argmax(axis=1))
    after, reward, is_over, _, _ = envs.step(action)

    # A table whose round was over has only dealt the next one, so it teaches nothing.
    taken = tuple(part[~was_over] for part in (*state, action))
    target = np.where(is_over, reward, q[after].max(axis=1))[~was_over]
    np.add.at(visits, taken, 1)
    np.add.at(q, taken, (target - q[taken]) / visits[taken])
    state, was_over, finished = after, is_over, finished + int(is_over.sum())

    if step.bit_count() == 1:
        review = cutcard.review("gymnasium", strategy=q)
        episodes.append(finished)
        regrets.append(review.regret)

print(f"After {finished:,} episodes the regret is {review.regret:.6f}.")
for mistake in review.mistakes[:3]:
    print(f"On {mistake.hand} against {mistake.up} it should {mistake.best}: that costs {mistake.cost:.6f}.")

figure = Figure()
axes = figure.subplots()
axes.loglog(episodes, regrets, marker="o")
axes.set(xlabel="episodes", ylabel="exact regret of the greedy policy, in bets")
figure.savefig("regret.png")
