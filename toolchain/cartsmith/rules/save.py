"""The public name of `cartsmith.engine.save`."""

from cartsmith.engine.save import *  # noqa: F403
