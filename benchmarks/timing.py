"""Times the contenders of one race in interleaved rounds, after checking what they return."""

import gc
import statistics
import time

ROUNDS = 7
LONG_ROUNDS = 3  # for runs of half a second or more
BATCH_SECONDS = 0.01
HOPELESS = 5  # a peer this many times slower than another, and slow, is timed only once


def seconds(function, repeats):
    if repeats == 1:
        gc.collect()
    start = time.perf_counter()
    for _ in range(repeats):
        value = function()
    if repeats == 1:
        gc.collect(1)  # work that a contender has only put off counts against it
    del value
    return (time.perf_counter() - start) / repeats


def first_run(function, expected):
    """The time of one run, or None if it gives the wrong value."""
    start = time.perf_counter()
    try:
        value = function()
    except Exception:
        return None
    elapsed = time.perf_counter() - start
    return elapsed if value == expected else None


def medians(contenders):
    """The median seconds per call of each named function."""
    estimates = {name: seconds(function, 1) for name, function in contenders.items()}
    rounds = LONG_ROUNDS if max(estimates.values()) > 0.5 else ROUNDS
    samples = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, function in contenders.items():
            repeats = max(1, int(BATCH_SECONDS / estimates[name]))
            samples[name].append(seconds(function, repeats))
    return {name: statistics.median(times) for name, times in samples.items()}


def run_race(race):
    """One row of the results."""
    if race.ours() != race.expected:
        raise AssertionError(f"streamparse is wrong on {race.job}, {race.shape}, {race.size}")
    first = {name: first_run(function, race.expected) for name, function in race.peers.items()}
    right = {name: time for name, time in first.items() if time is not None}
    best = min(right.values(), default=0)
    hopeless = {name: time for name, time in right.items() if time > max(0.05, HOPELESS * best)}
    close = {name: race.peers[name] for name in right if name not in hopeless}
    times = medians({"streamparse": race.ours, **close})
    ours = times.pop("streamparse")
    return {
        "job": race.job,
        "shape": race.shape,
        "size": race.size,
        "floor": race.floor,
        "tokens": race.tokens,
        "ours": ours,
        "peers": times | hopeless,
        "ratio": min(times.values()) / ours if times else None,
        "wrong": sorted(first.keys() - right.keys()),
        "too_slow": race.too_slow,
    }
