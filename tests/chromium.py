"""Finds a Chromium for the browser tests. Run as a module, it exits 0 if there is one."""

import os
import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
NAMES = (
    "chromium-headless-shell",  # It opens a page with far less work than the whole browser.
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def find_chromium(playwright):
    for name in (os.environ.get("CHROMIUM"), *NAMES):
        if name and (found := shutil.which(name)):
            return found
    bundled = playwright.chromium.executable_path
    return bundled if Path(bundled).exists() else None


if __name__ == "__main__":
    with sync_playwright() as playwright:
        found = find_chromium(playwright)
    sys.exit(0 if found else 1)
