"""`arbiter doctor`, and machines that differ from the usual one."""
import json
import os
import shutil
import subprocess

import pytest

from fields import ladder_file
from harness import BUILD, PATIENCE, SANITIZED
from kernels import with_a_listener, without_landlock


def examined(box, *flags, status, **options):
    doctor = box.start("doctor", "--json", *flags, **options)
    report = json.loads(doctor.communicate(timeout=5 * PATIENCE)[0])
    assert (doctor.returncode, report["ok"]) == (status, status == 0)
    return {check["name"]: check["message"] for check in report["checks"] if not check["ok"]}


def test_the_doctor_tries_each_language_and_names_what_would_go_wrong(box):
    failed = examined(box, "--db", "absent/games.db", status=0)
    assert "give --db a file on a local disk" in failed.pop("database")
    assert not set(failed) - {"limits"}
    assert not list(box.path.iterdir())


@pytest.mark.parametrize("kernel, remedy, other", [
    (without_landlock, "Linux 5.13", "WSL"), (with_a_listener, "networkingMode=NAT", "5.13")])
def test_a_kernel_that_cannot_confine_gets_its_own_remedy(box, kernel, remedy, other):
    options = {"preexec_fn": kernel, "close_fds": False}
    failed = examined(box, status=1, **options)
    assert remedy in failed["confinement"] and other not in failed["confinement"]
    match = box.start("match", "random", "random", stderr=subprocess.PIPE, **options)
    error = match.communicate()[1]
    assert match.returncode == 1 and remedy in error and "arbiter doctor" in error


@pytest.mark.skipif(bool(SANITIZED), reason="it copies the programs, which are then very large")
def test_the_host_finds_a_modules_library_and_says_when_it_cannot(box):
    for part in "bin", "lib/arbiter", "share":
        shutil.copytree(BUILD / part, box.path / "prefix" / part)
    host = box.path / "prefix/bin/arbiter-host"
    needed = subprocess.run(["ldd", host], capture_output=True, text=True).stdout.split()
    (box.path / "module").mkdir()
    shutil.copy(needed[needed.index("libseccomp.so.2") + 2], box.path / "module/libmodule0.so.2")
    host.write_bytes(host.read_bytes().replace(b"libseccomp.so.2", b"libmodule0.so.2"))
    program = box.path / "prefix/bin/arbiter"
    failed = box.run("match", "random", "random", program=program, status=1)
    assert "arbiter-host cannot start" in failed.stderr and "libmodule0.so.2" in failed.stderr
    box.environment["LD_LIBRARY_PATH"] = str(box.path / "module")
    assert box.json("match", "random", "random", "--games", 2, program=program)["games"] == 2


# It has one job from the submission on, and shows it only to those who ask in the right way.
STAND_IN_SLURM = """#!/bin/sh
echo "${0##*/} $*" >> calls
case "${0##*/} $* " in
  sbatch*) touch queued ;;
  squeue*" --clusters=far "*)
    [ -e queued ] && [ -z "$SQUEUE_PARTITION" ] && echo job && kill -INT $PPID ;;
  scancel*" --clusters=far "*) [ -z "$SCANCEL_STATE" ] && rm queued ;;
esac
exit 0
"""


@pytest.mark.parametrize("flags", [["--clusters=far"], ["-M", "far"], ["-Mfar"], []])
def test_jobs_on_another_cluster_are_awaited_and_cancelled(box, flags):
    (box.path / "slurm").mkdir()
    for name in "sbatch", "squeue", "scancel":
        (box.path / "slurm" / name).write_text(STAND_IN_SLURM)
        (box.path / "slurm" / name).chmod(0o755)
    box.environment.update(PATH=f"{box.path}/slurm:{os.environ['PATH']}", SQUEUE_PARTITION="other",
                           SCANCEL_STATE="running", SBATCH_CLUSTERS="near" if flags else "far")
    box.run("tournament", "run", ladder_file(box, 2), "--slurm", "--to", "work",
            *(f"--sbatch={flag}" for flag in flags), status=1)
    assert (box.path / "calls").read_text().count("sbatch ") == 1
    assert not (box.path / "queued").exists()
