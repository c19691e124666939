"""The public name of `cartsmith.engine.campaign`."""

from cartsmith.engine.campaign import *  # noqa: F403
