"""The public name of `cartsmith.engine.content`."""

from cartsmith.engine.content import *  # noqa: F403
