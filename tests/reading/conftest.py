import pytest

from never5.reading.predictions import cases_from
from never5.reading.told import Told


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "mine.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return cases_from(path, None, Told(**options))

    return read
