"""The part of the plugin that measures coverage, loaded only when a flag asks for it."""

from typing import Any

import pytest

from cartsmith.cart import write_atomically
from cartsmith.harness import Coverage


class Covering:
    def __init__(self, config: pytest.Config) -> None:
        self._config, self._coverage = config, Coverage()
        self._outer, Coverage.everywhere = Coverage.everywhere, self._coverage

    def pytest_unconfigure(self) -> None:
        Coverage.everywhere = self._outer

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        """A worker of pytest-xdist has finished."""
        self._coverage.add(getattr(node, "workeroutput", {}).get("cart_coverage", {}))

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if (to_controller := getattr(self._config, "workeroutput", None)) is not None:
            to_controller["cart_coverage"] = self._coverage.files
            return
        if path := self._config.option.cart_lcov:
            write_atomically(path, self._coverage.lcov().encode())
        if self._falls_short() and session.exitstatus == pytest.ExitCode.OK:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        terminalreporter.section("cart coverage")
        terminalreporter.line(self._coverage.report())
        if self._falls_short():
            terminalreporter.line(f"FAILED: under {self._config.option.cart_fail_under:g}%", red=True)

    def _falls_short(self) -> bool:
        return bool(self._coverage.percent < (self._config.option.cart_fail_under or 0))
