"""The ways to install Abax. `tests/python/run packages` runs these."""
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("ABAX_BUILD_DIR", ROOT / "build"))


@pytest.fixture(autouse=True)
def away_from_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def moved(tmp_path_factory):
    """An install that is no longer where it was made."""
    folder = tmp_path_factory.mktemp("moved")
    subprocess.run(["cmake", "--install", BUILD, "--prefix", folder / "here"], check=True)
    return (folder / "here").rename(folder / "some where")
