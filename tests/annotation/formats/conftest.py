import pytest

from annotation.formats.reading import read_paths


@pytest.fixture
def read(tmp_path):
    """Writes the given files, and reads their folder."""

    def write_and_read(files):
        for name, data in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        return read_paths([tmp_path])

    return write_and_read
