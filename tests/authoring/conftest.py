import textwrap

import pytest

from authoring.source import Source


@pytest.fixture
def write_source(tmp_path):
    """Write a tiny lesson's source, where a checkout in `tmp_path` would have it."""

    def write(text, name="tiny"):
        path = tmp_path / "authoring" / "sources" / f"{name}.py"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip(), encoding="utf-8")
        return Source(path)

    return write
