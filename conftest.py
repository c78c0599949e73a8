import importlib.util
import os
import uuid
from pathlib import Path

import pytest
from hypothesis import settings

pytest_plugins = ["authoring.nbval_plugin"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    # The workers already fill the cores, on which the libraries' idle threads would spin.
    for library in ("OMP", "OPENBLAS"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    config.option.nbval_sanitize_with = str(Path(__file__).parent / "tests" / "nbval.cfg")


def pytest_collection_modifyitems(items):
    """The longest of the slow tests go first, or one worker would be left with them at the end."""
    longest = {"test_shipped_fits.py", "test_lowest_versions.py", "test_environment.py"}
    items.sort(key=lambda item: not (item.get_closest_marker("slow") and item.path.name in longest))


def pytest_runtest_setup(item):
    for marker in item.iter_markers("extra"):
        if importlib.util.find_spec(marker.args[0]) is None:
            stop = pytest.fail if os.environ.get("CI") else pytest.skip
            stop(f"This needs {marker.args[0]}: uv run --all-extras --group tests pytest")


@pytest.fixture(autouse=True)
def cache(tmp_path_factory, monkeypatch):
    """An empty cache for each test, so that none reads or fills the developer's own."""
    # Not `tmp_path`, which lists every earlier test's folder to name its own.
    folder = tmp_path_factory.getbasetemp() / f"cache-{uuid.uuid4().hex}"
    monkeypatch.setenv("NEVER5_CACHE", str(folder))
    monkeypatch.delenv("NEVER5_RETRAIN", raising=False)
    return folder
