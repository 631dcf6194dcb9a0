import pytest

from tests.armies.catalogues.keeper import Keeper


@pytest.fixture
def keeper(owner):
    return Keeper(owner)
