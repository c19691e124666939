"""The public name of `cartsmith.engine.dice`."""

from cartsmith.engine.dice import *  # noqa: F403
