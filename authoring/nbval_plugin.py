"""A pytest plugin that checks a lesson's claims in the kernel in which nbval runs it.

Each notebook with a source gains a last test, `claims`. It fails on any fault in the prose, on a
fit that had to be trained, and on any use of the network.
"""

import os
import tempfile
from collections.abc import Generator
from pathlib import Path

import pytest
from nbval.plugin import IPyNbCell, IPyNbFile

from authoring.contents import SOURCES
from authoring.lessons import NOTEBOOKS, ROOT
from authoring.probe import Probe
from authoring.source import Source

_PROBE = pytest.StashKey[Probe]()
_PATIENCE = 300  # seconds; a claim may refit a small model


class Claims(pytest.Item):
    def runtest(self) -> None:
        assert self.parent
        probe = self.parent.stash[_PROBE]
        if not probe.finished:
            pytest.fail("The claims need every code cell of the source to have run.", pytrace=False)
        faults = [str(fault) for fault in probe.faults()]
        faults += [f"This lesson had to train {fit.name}." for fit in probe.trained()]
        if probe.used_the_network:
            faults.append("This lesson uses the network.")
        if faults:
            pytest.fail("\n".join(faults), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.name}::{self.name}"


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(
    collector: pytest.Collector,
) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    report = yield
    if isinstance(collector, IPyNbFile) and report.passed:
        if _source_of(collector).exists():
            report.result.append(Claims.from_parent(collector, name="claims"))
        # Now, because xdist reads the groups as soon as collection ends.
        collector.add_marker(pytest.mark.xdist_group(collector.path.stem))
        collector.add_marker(pytest.mark.kernel)
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item: pytest.Item) -> Generator[None, None, None]:
    yield  # nbval starts the kernel
    notebook = item.parent
    is_new = isinstance(notebook, IPyNbFile) and _PROBE not in notebook.stash
    if notebook and is_new and _source_of(notebook).exists():
        folder = tempfile.TemporaryDirectory()
        notebook.addfinalizer(folder.cleanup)
        notebook.stash[_PROBE] = Probe(Source(_source_of(notebook)), Path(folder.name))
        _ask(notebook)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    try:
        yield
    finally:
        # Also after a cell whose output is stale: the prose about it is probably stale too.
        if isinstance(item, IPyNbCell) and _PROBE in item.parent.stash:
            _ask(item.parent)


def _source_of(notebook: IPyNbFile) -> Path:
    root: Path = notebook.config.rootpath
    place = os.path.relpath(notebook.path.with_suffix(".py"), root / NOTEBOOKS.name)
    return root / SOURCES.relative_to(ROOT) / place


def _ask(notebook: IPyNbFile) -> None:
    if notebook.kernel.is_alive():
        probe = notebook.stash[_PROBE]
        probe.record(notebook.kernel.kc.execute(**probe.request(), timeout=_PATIENCE))
