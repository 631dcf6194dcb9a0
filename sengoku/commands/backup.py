"""Write everything that is stored to one file. The server can stay up."""

import argparse
from pathlib import Path

from sengoku.commands.site import open_site
from sengoku.hosting.backups.saving import save


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the file to write, such as sengoku.zip")


def run(arguments: argparse.Namespace) -> int:
    with open_site():
        save(arguments.file)
    print(f"Everything is in {arguments.file}. Keep it private: it holds sealed orders and private links.")
    return 0
