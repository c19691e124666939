"""Line coverage, and the page that leads to it."""

import gc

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
