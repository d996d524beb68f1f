"""These tests use Abax as it is installed: tests/python/run builds a wheel and installs it."""
import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("ABAX_BUILD_DIR", ROOT / "build"))


@pytest.fixture(autouse=True)
def away_from_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
