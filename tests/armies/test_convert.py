import os
import subprocess
import sys

import pytest

from armies.formats import read_list
from sengoku.cli import main
from tests.armies.building import EXAMPLES, document, example


@pytest.mark.parametrize("format", ["json", "text", "markdown", "bbcode", "csv"])
def test_an_illegal_list_is_converted_too(capsysbinary, format):
    assert main(["convert", str(EXAMPLES / "illegal.json"), "--to", format]) == 0
    out, err = capsysbinary.readouterr()
    assert (read_list(out).army, err) == (example("illegal.json"), b"")


def test_an_unreadable_file_writes_nothing_and_says_why(capsys, tmp_path):
    (tmp_path / "bad.txt").write_text("Faction: Takedo")
    for name, reason in ("bad.txt", "Line 1: Unknown faction"), ("missing", "No such file"):
        assert main(["convert", str(tmp_path / name), "--to", "json"]) == 2
        out, err = capsys.readouterr()
        assert out == "" and reason in err


def test_it_needs_no_django_and_writes_utf8_in_any_locale():
    script = "import sys; from sengoku.cli import main; sys.exit(main() or 'django' in sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script, "convert", "-", "--to", "text"],
        input=document(name="武田 Ōtomo"),
        capture_output=True,
        cwd=EXAMPLES.parent.parent,
        env=os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"},
    )
    assert (done.returncode, done.stdout.decode().splitlines()[0]) == (0, "武田 Ōtomo")
