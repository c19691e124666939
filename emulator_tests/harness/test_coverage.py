"""Line coverage, and the page that leads to it."""

import gc
import re
import subprocess
import sys
from pathlib import Path

from cartsmith.harness import Console, Coverage
from emulator_tests.harness.helpers import write_cart

LIBRARY = """function sign(n)
 if(n<0) return -1
 if n==0 then
  return 0
 end
 -- a comment
 return
  1
end
"""


def test_lines_are_counted_by_file_across_consoles_restarts_and_snapshots(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lib.lua").write_text(LIBRARY)
    cart, coverage = write_cart(tmp_path / "a.p8", '#include lib.lua\n?"hi"\n::top::'), Coverage()
    Console(cart, coverage=coverage).call("sign", -1)
    gc.collect()
    game = Console(cart, coverage=coverage)
    before = game.snapshot()
    assert game.call("sign", 5) == 1
    game.restore(before)
    game.call("run")
    game.step()
    assert coverage.lcov().split() == [
        *("SF:a.p8", "DA:5,3", "LF:1", "LH:1", "end_of_record"),
        *("SF:lib.lua", "DA:1,3", "DA:2,2", "DA:3,1", "DA:4,0", "DA:7,1", "LF:5", "LH:4", "end_of_record"),
    ]
    assert coverage.report().splitlines()[2].split() == ["lib.lua", "5", "80%", "4"]


def test_the_walkthrough_reaches_what_it_shows(tmp_path):
    page = (Path(__file__).parents[2] / "docs/testing-walkthrough.md").read_text("utf-8")
    (cart, things), (first, more), (report,) = (
        re.findall(rf"```{kind}\n(.*?)```", page, re.DOTALL) for kind in ("lua", "python", "text")
    )

    def run_pytest(cart, tests, *options):
        files = {"catch.p8": cart, "things.lua": things, "test_catch.py": tests, "again.txt": "900 x 5"}
        for name, text in files.items():
            (tmp_path / name).write_text(text, "utf-8")
        command = [sys.executable, "-m", "pytest", "-q", *options]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    in_ci = re.search("- run: pytest (.*)", page)[1].split()
    short = run_pytest(cart, first, *in_ci)
    assert report in short.stdout and "4 passed" in short.stdout and short.returncode == 1
    assert run_pytest(cart, f"{first}\n\n{more}", *in_ci).returncode == 0
    assert "SF:things.lua\n" in (tmp_path / "lcov.info").read_text()
    broken = run_pytest(cart.replace("y=0}", "y=no.y}"), first + more, "--strict-carts", "-k", "crash_it")
    assert "1 failed" in broken.stdout and "catch.p8:20" in broken.stdout
