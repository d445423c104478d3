"""`arbiter tournament run --slurm`, on the cluster that .ci/slurm starts. CTest does not run it."""
import json
import signal
import subprocess

from fields import FAULTY, LADDER, RANDOM, hand_in, ladder_file
from harness import PATIENCE, wait_until


def slurm(*words):
    return subprocess.run(words, check=True, text=True, capture_output=True).stdout.split()


def start_on_slurm(box, *arguments):
    return box.start("tournament", "run", *arguments, "--slurm", "--to", "shared folder", "--json",
                     stderr=subprocess.PIPE)


def test_a_killed_shard_is_resubmitted_and_the_games_are_those_of_a_single_run(box):
    hand_in(box, {"a.so": RANDOM, "b c.so": LADDER, "d.so": FAULTY / "crashes.so"})
    flags = ["class", "--games", 600, "--seed", 2, "--baseline", "easy", "--max-memory", 512]
    process = start_on_slurm(box, *flags, "--shards", 2, "--out", "cluster.txt")
    wait_until(lambda: list(box.path.glob("shared folder/games/*shard1*")))
    array = slurm("squeue", "--noheader", "--format=%F")[0]
    slurm("scancel", "--full", "--signal=KILL", f"{array}_1")
    out, err = process.communicate(timeout=PATIENCE)
    assert process.returncode == 0 and "Submitting shard 1\n" in err, err
    assert set(slurm("squeue", "--noheader", "--states=all", "--format=%N")) == {"one", "two"}
    assert json.loads(out) == box.json("tournament", "run", *flags, "--db", "one.db",
                                       "--out", "single.txt")
    assert (box.path / "cluster.txt").read_text() == (box.path / "single.txt").read_text()


def test_swiss_rounds_go_in_waves(box):
    source = ladder_file(box, 5, format="swiss", rounds=2, games=2, seed=1)
    out, err = start_on_slurm(box, source, "--shards", 2).communicate(timeout=PATIENCE)
    assert "Submitting shards 0, 1 of round 2" in err, err
    assert json.loads(out) == box.json("tournament", "run", source, "--db", "one.db")


def test_ctrl_c_cancels_the_jobs_whatever_the_user_filters(box):
    box.environment.update(SQUEUE_STATES="completed", SCANCEL_STATE="running")
    process = start_on_slurm(box, ladder_file(box, 2), "--sbatch=--hold")
    wait_until(lambda: slurm("squeue", "--noheader"))
    process.send_signal(signal.SIGINT)
    assert process.wait(timeout=PATIENCE) == 1
    wait_until(lambda: not slurm("squeue", "--noheader"))


def test_what_sbatch_refuses_is_passed_on(box):
    refused = box.run("tournament", "run", ladder_file(box, 2), "--slurm",
                      "--sbatch=--partition=absent", status=1)
    assert "sbatch failed" in refused.stderr and "partition" in refused.stderr
