"""The driver for fake-08, and our drawing against that core's."""

import random
import shutil
import subprocess

import pytest

from cartsmith.harness import Console, CoreError, run_on_core
from emulator_tests.harness.helpers import CORE, cart_of, needs_core

pytestmark = needs_core


def test_the_log_holds_only_the_carts_lines():
    cart = cart_of("printh'top' printh'' function _update60() printh(btn()) end")
    run = run_on_core(CORE, cart, press="1 x+left", frames=4)
    assert (run.log, run.frames, run.frame_rate) == (["top", "", "0", "33", "0", "0"], 4, 60)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("x=)", "loading cart"),
        ("x=nil+1", "Runtime error"),
        ("function _init()\nx=nil+1 end", ":2: attempt to"),
    ],
)
def test_the_error_screen_is_read(code, message):
    with pytest.raises(CoreError, match=message):
        run_on_core(CORE, cart_of(code), press="x*5")


def test_a_hang_keeps_the_log():
    with pytest.raises(CoreError, match="endless loop") as caught:
        run_on_core(CORE, cart_of("printh'before' while true do end"), timeout=2)
    assert caught.value.run.log == ["before"]


def test_a_flood_of_printh_is_stopped():
    with pytest.raises(CoreError, match="printh"):
        run_on_core(CORE, cart_of("s='x' for i=1,14 do s..=s end while true do printh(s) end"))


def test_drawing_matches():
    """All but what fake-08 is known to draw wrongly, which docs/harness.md lists."""
    code = r"""
    function r(n) return rnd(n)\1 end
    function p() return r(160)-16 end
    function _update() end
    srand(1)
    function _draw()
      cls(r(16)) pal() fillp() camera()
      spr(r(200),r(100),r(100),2,2,r(2)<1,r(2)<1)
      camera(r(9),r(9)) pal(r(15)+1,r(16)) palt(r(16),true) pal(r(16),128+r(16),1)
      map(r(99),r(20),p(),p(),5,4) spr(r(200),p(),p(),2,1) sspr(r(99),r(99),9,7,p(),p(),18,28)
      print("Quick, fox! \f8"..r(999).."\nline two",p(),p(),r(16)) print("\^w\^tbig",p(),p(),7)
      fillp(r(2)*r(0x7fff)+r(2)/2)
      line(p(),p(),p(),p(),r(256)) circ(p(),p(),r(40),r(256)) pset(p(),p(),r(256))
      rectfill(r(99)+9,p(),r(99)+9,p(),r(256)) rect(r(99)+9,r(99)+9,r(99)+9,r(99)+9,r(256))
      circfill(r(70)+30,p(),r(20),r(256))
    end"""
    cart = cart_of(code, random.Random(1).randbytes(0x3100))
    console = Console(cart)
    for frame, screen in enumerate(run_on_core(CORE, cart, frames=100, every=1).screens, 1):
        console.step()
        assert console.pixels() == screen, f"frame {frame}"
    assert console.frame == 100


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_a_core_that_refuses_the_cart_is_reported_as_that(tmp_path):
    setters = [
        "environment",
        "video_refresh",
        "audio_sample",
        "audio_sample_batch",
        "input_poll",
        "input_state",
    ]
    source = "".join(f"void retro_set_{name}(void *f) {{}}\n" for name in setters)
    (tmp_path / "core.c").write_text(f"{source}void retro_init() {{}} char retro_load_game() {{ return 0; }}")
    subprocess.run(["cc", "-shared", "-fPIC", "core.c", "-o", "core.so"], cwd=tmp_path, check=True)
    with pytest.raises(CoreError, match="refused to load the cart"):
        run_on_core(tmp_path / "core.so", cart_of(""))
