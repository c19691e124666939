"""Libraries that a plain install leaves out."""

from collections.abc import Iterator
from contextlib import contextmanager

from cartsmith.errors import BadInput


@contextmanager
def needs(extra: str, purpose: str) -> Iterator[None]:
    """Around an import: if the library is missing, the error says how to install it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise BadInput.of(
            f"{purpose} needs {error.name}, which comes with the extra '{extra}'",
            hint=f'in cartsmith\'s folder, run: pipx install --force ".[{extra}]", '
            f'or pip install ".[{extra}]"',
        ) from None
