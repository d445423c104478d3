"""Fixtures for tests through real processes. harness.py has the tools behind them."""
import os
from pathlib import Path

import pytest

from harness import Sandbox


@pytest.fixture
def box(tmp_path):
    """An empty folder in which to run our programs. Whatever it started ends with the test."""
    sandbox = Sandbox(tmp_path)
    yield sandbox
    sandbox.close()


@pytest.fixture
def data():
    """The folder of public games, openings and endgames, which is not part of the project."""
    folder = os.environ.get("ARBITER_TEST_DATA")
    if not folder:
        pytest.skip("ARBITER_TEST_DATA is not set")
    return Path(folder)
