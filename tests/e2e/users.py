"""A `box` fixture for tests that run as whoever runs them and, if that is root, again as an
ordinary user."""
import os
import shutil
import tempfile
from pathlib import Path

import pytest

from harness import BUILD, Sandbox
from players import FAULTY, faulty

NOBODY = 65534


class UsersSandbox(Sandbox):
    """Runs a copy of the programs, since an ordinary user may not reach the build folder."""

    def __init__(self, path, installation, user):
        super().__init__(path)
        self.installation = installation
        self.temporary = path / "tmp"
        self.temporary.mkdir()
        self.temporary.chmod(0o777)
        self.environment["TMPDIR"] = str(self.temporary)
        self.identity = {"user": user, "group": user, "extra_groups": []} if user else {}

    def start(self, *arguments, program="arbiter", **options):
        return super().start(*arguments, program=self.installation / "bin" / program,
                             **options, **self.identity)

    def plugin(self, name, target=None):
        shutil.copy(FAULTY / f"{name}.so", self.path)
        return faulty(name, target, self.path)

    def file(self, name, text="precious"):
        """One that the referee's user is free to read and to change."""
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        path.chmod(0o666)
        return path


@pytest.fixture(scope="module")
def installation():
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        for name in ("bin/arbiter", "bin/arbiter-host", "lib/arbiter/plugins/random.so",
                     "lib/arbiter/arbiter-preload.so", "lib/arbiter/arbiter-symbolize"):
            (Path(folder) / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(BUILD / name, Path(folder) / name)
        shutil.copytree(BUILD / "lib/arbiter/rules", Path(folder) / "lib/arbiter/rules")
        yield Path(folder)


@pytest.fixture(params=[None, NOBODY] if os.geteuid() == 0 else [None],
                ids=lambda user: "nobody" if user else "self")
def box(request, installation):
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)
        sandbox = UsersSandbox(Path(folder), installation, request.param)
        yield sandbox
        sandbox.close()
