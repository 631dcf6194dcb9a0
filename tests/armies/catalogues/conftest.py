import pytest

from tests.armies.catalogues.keeping import Keeper


@pytest.fixture
def keeper(owner):
    return Keeper(owner)
