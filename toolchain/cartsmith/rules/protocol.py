"""The public name of `cartsmith.engine.protocol`."""

from cartsmith.engine.protocol import *  # noqa: F403
