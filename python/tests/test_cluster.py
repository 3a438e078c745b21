"""Real clusters of worker processes, on loopback."""

import _thread
import os
import shutil
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import dask
import pytest
from distributed import Client, KilledWorker, LocalCluster

import cutcard


@pytest.fixture(scope="module")
def client():
    # So that one death is enough for Dask to give up on a task.
    with dask.config.set({"distributed.scheduler.allowed-failures": 0}):
        cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster, set_as_default=False) as client:
        yield client


def wait_for(condition):
    for _ in range(6000):
        if found := condition():
            return found
        time.sleep(0.02)
    pytest.fail("it never happened")


def busy_processes(client):
    pids = client.run(
        lambda dask_worker: dask_worker.state.executing_count and os.getpid(), on_error="ignore"
    )
    return [pid for pid in pids.values() if pid]


@pytest.mark.parametrize(
    "arguments",
    [
        {"config": "article", "rounds": 50_000},
        {"config": "counter", "rounds": 400_000, "bankroll": {"trips": 50}},
        {"config": "gymnasium", "strategy": lambda hand, up: [0.5, 0.5], "rounds": 20_000},
        {"config": "martingale", "rounds": 3, "bankroll": {"trips": 3}},
        {
            "strategies": ["basic", lambda hand, up: "SH"[hand.total < 16]],
            "rounds": 20_000,
            "over": {"seed": [1, 2]},
        },
    ],
)
def test_the_result_is_the_local_one(client, arguments):
    result = cutcard.run(**arguments, client=client)
    assert result.to_json() == cutcard.run(**arguments).to_json()
    assert result.timing.threads == 2


def test_workers_need_no_files(client, root):
    # The workers started in another folder, so this path means nothing to them.
    shutil.copy(root / "strategies/chart-h17.csv", "mine.csv")
    arguments = {"strategy": "mine.csv", "rounds": 10_000}
    assert cutcard.run(**arguments, client=client, shards=3) == cutcard.run(**arguments)


def test_bad_input_is_refused_before_any_task(client):
    with pytest.raises(ValueError, match="`precision` cannot be used with shards"):
        cutcard.run(precision=0.01, client=client)
    with pytest.raises(ValueError, match="`shards` must be"):
        cutcard.run(shards=0, client=client)


def test_a_worker_of_another_deal_is_refused(client):
    def set_deal(deal):
        cutcard.DEAL = deal

    worker = next(iter(client.nthreads()))
    client.run(set_deal, cutcard.DEAL + 1, workers=[worker])
    try:
        with pytest.raises(ValueError, match=f"{worker} is of deal version {cutcard.DEAL + 1}"):
            cutcard.run(rounds=1000, client=client, shards=1)
        late = client.submit(
            cutcard._cluster.play_shard, "1/1", "{}", cutcard.DEAL, 1, None, workers=[worker]
        )
        with pytest.raises(ValueError, match="deal version"):
            late.result()
    finally:
        client.run(set_deal, cutcard.DEAL)


def test_an_interrupt_frees_the_workers(client):
    def interrupt():
        try:
            wait_for(lambda: len(busy_processes(client)) == 2)
        finally:
            _thread.interrupt_main()

    with ThreadPoolExecutor() as pool:
        interrupted = pool.submit(interrupt)
        with pytest.raises(KeyboardInterrupt):
            cutcard.run(rounds=10**15, client=client)
        interrupted.result()
    wait_for(lambda: not busy_processes(client) and not any(client.processing().values()))


def test_killing_a_worker_mid_run_changes_nothing(client):
    def kill():
        os.kill(wait_for(lambda: busy_processes(client))[0], signal.SIGKILL)

    arguments = {
        "config": "martingale",
        "rounds": 3_000_000,
        "bankroll": {"trips": 2000},
        "kernel": "reference",
    }
    with ThreadPoolExecutor() as pool:
        killed = pool.submit(kill)
        result = cutcard.run(**arguments, client=client)
        assert killed.done()
        killed.result()
    assert result == cutcard.run(**arguments)
    client.wait_for_workers(2)


def test_a_run_that_fails_keeps_its_finished_shards_for_the_next_call(client, monkeypatch):
    play_shard = cutcard._cluster.play_shard

    def last_one_kills(shard, **arguments):
        if shard == "4/4":
            time.sleep(3)
            os._exit(1)
        return play_shard(shard, **arguments)

    def only_the_last(shard, **arguments):
        assert shard == "4/4"
        return play_shard(shard, **arguments)

    monkeypatch.setattr(cutcard._cluster, "SUBMISSIONS", 2)
    monkeypatch.setattr(cutcard._cluster, "play_shard", last_one_kills)
    with pytest.raises(KilledWorker):
        cutcard.run(rounds=1000, client=client, shards=4)
    monkeypatch.setattr(cutcard._cluster, "play_shard", only_the_last)
    assert cutcard.run(rounds=1000, client=client, shards=4) == cutcard.run(rounds=1000)
