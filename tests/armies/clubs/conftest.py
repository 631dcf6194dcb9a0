import pytest

from tests.armies.clubs.keeping import Keeper


@pytest.fixture
def keeper(owner):
    return Keeper(owner)
