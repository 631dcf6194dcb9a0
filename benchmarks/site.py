"""`sengoku serve`, with one route more: the reference view."""

import sys

from sengoku import cli, settings

settings.ROOT_URLCONF = "benchmarks.reference"
sys.exit(cli.main(["serve", "--port", "0"]))
