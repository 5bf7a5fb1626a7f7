import pytest

from tests.support.sheet_packs import Folder


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)
