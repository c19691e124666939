"""The pytest plugin: two fixtures, and flags for screens, strictness and coverage."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from cartsmith.cart import Cart
    from cartsmith.harness import Console


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("cartsmith").addoption
    add("--update-screens", action="store_true", help="store what assert_screen sees, instead of comparing")
    add("--strict-carts", action="store_true", help="fail on an unseen coroutine error or a broken path")
    add("--cart-coverage", action="store_true", help="list the lines of the carts that no test ran")
    add("--cart-lcov", type=Path, metavar="FILE", help="also write that coverage as LCOV")
    add("--cart-fail-under", type=float, metavar="PERCENT", help="also fail if less than this ran")


def pytest_configure(config: pytest.Config) -> None:
    options = config.option
    if options.strict_carts:
        config.addinivalue_line("filterwarnings", "error::cartsmith.harness.CartWarning")
    if options.cart_coverage or options.cart_lcov or options.cart_fail_under is not None:
        from cartsmith.testing.covering import Covering

        config.pluginmanager.register(Covering(config))


@pytest.fixture
def pico8(request: pytest.FixtureRequest) -> Callable[..., "Console"]:
    """pico8("game.p8") starts a cart. The path is from the test's folder; options are those of Console."""
    from cartsmith.cart import Cart
    from cartsmith.harness import Console

    def start(cart: "Cart | str | PathLike[str]", **options: Any) -> Console:
        return Console(cart if isinstance(cart, Cart) else request.path.parent / cart, **options)

    return start


@pytest.fixture
def assert_screen(request: pytest.FixtureRequest) -> Callable[["Console", str], None]:
    """assert_screen(console, "title") compares the screen with screens/title.png, beside the test."""
    from cartsmith.testing import screens

    def check(console: "Console", name: str) -> None:
        __tracebackhide__ = True
        stored = request.path.parent / "screens" / f"{name.removesuffix('.png')}.png"
        if request.config.getoption("update_screens"):
            screens.store(console.image(), stored)
        elif difference := screens.compare(console.image(), stored):
            raise AssertionError(difference)

    return check
