import subprocess

import pytest

from tests.browser.serving import Site
from tests.sengoku.hosting import Served, scratch_folder


@pytest.fixture
def folder():
    with scratch_folder() as path:
        yield path


@pytest.fixture(scope="session")
def first_run():
    """The data folder that a first run leaves, under a strict umask."""
    with scratch_folder() as path:
        served = Served(path, umask=0o077)
        try:
            served.wait_until_serving()
        finally:
            served.stop()
        yield served.data


@pytest.fixture
def data(folder, first_run):
    """A copy of it in `folder`, which is quicker than another first run."""
    subprocess.run(["cp", "-pR", first_run, folder], check=True)
    return folder / "data"


@pytest.fixture
def serve(folder):
    """Starts `sengoku serve` as a process of its own, with its data in `folder`."""
    started = []

    def serve(*flags, **options):
        started.append(Served(folder, *flags, **options))
        started[-1].wait_until_serving()
        return started[-1]

    yield serve
    for served in started:
        served.stop()


@pytest.fixture
def site(transactional_db):
    site = Site()
    site.start()
    yield site
    site.stop()
