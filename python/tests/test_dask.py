"""The example that vets levels, on a cluster of this machine alone."""

import os
import runpy
import signal

import pytest

distributed = pytest.importorskip("distributed")


def test_a_killed_worker_loses_and_doubles_nothing(examples):
    script = runpy.run_path(str(examples / "vet_levels.py"))
    levels, chunk = 1210, 20
    expected = script["vet_all"](range(levels))
    assert [row[0] for row in expected] == list(range(levels))
    assert {row[-1] for row in expected} == {"good", "bad"}

    options = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        distributed.Client(cluster) as client,
    ):
        pids, rows = client.run(os.getpid), []
        for done, part in enumerate(script["vetted"](client, levels, chunk)):
            rows += part
            if done == 5:
                # The worker with the most results that have not been fetched, which die with it.
                held = client.has_what()
                victim = max(pids, key=lambda address: len(held[address]))
                os.kill(pids[victim], signal.SIGKILL)
        assert victim not in client.nthreads()
    assert sorted(rows) == expected
