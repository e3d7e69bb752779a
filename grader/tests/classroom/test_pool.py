"""Workers that fail in every way, on jobs that need no grader."""

import os
import signal
import time
from contextlib import nullcontext

import pytest
from failing_jobs import do

from cardlab import pool
from cardlab.errors import UnusableInput
from cardlab.pool import LostJob, Pool


def test_a_worker_that_fails_costs_one_job():
    jobs = ["pid", "pid", "die", "pid", "fault", "bug", "pid"]
    with Pool(nullcontext(), 1) as workers:
        done, answers = zip(*workers.map(do, jobs), strict=True)
    assert list(done) == jobs
    assert answers[0] == answers[1] != answers[3]
    assert "died" in answers[2].reason
    assert answers[4] == LostJob("The grader or its kit went wrong: no tests ran")
    assert "KeyError" in answers[5].reason


def test_what_went_wrong_for_one_job_does_not_reach_the_next():
    with Pool(nullcontext([]), 1) as workers:
        answers = [answer for _, answer in workers.map(do, ["count", "count", "bug", "count"])]
    assert (answers[:2], answers[3]) == ([1, 2], 1)


def test_a_worker_that_dies_between_jobs_costs_none():
    with Pool(nullcontext(), 1) as workers:
        ((_, pid),) = workers.map(do, ["pid"])
        os.kill(pid, signal.SIGTERM)
        time.sleep(0.3)
        ((_, answer),) = workers.map(do, ["pid"])
    assert isinstance(answer, int)


def test_a_worker_that_hangs_is_ended(monkeypatch):
    with Pool(nullcontext(), 1) as workers:
        ((_, pid),) = workers.map(do, ["pid"])
        monkeypatch.setattr(pool, "_JOB_SECONDS", 0.01)
        ((_, answer),) = workers.map(do, ["hang"])
        assert "stopped answering" in answer.reason
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)


@pytest.mark.parametrize(("job", "error"), [("unusable", UnusableInput), ("disk full", OSError)])
def test_what_would_fail_for_everyone_ends_the_run(job, error):
    with Pool(nullcontext(), 1) as workers, pytest.raises(error):
        list(workers.map(do, [job]))
