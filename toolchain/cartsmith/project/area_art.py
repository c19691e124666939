"""Reads the art that areas have of their own."""

from collections.abc import Callable, Mapping
from pathlib import Path

from cartsmith.engine.campaign import Area
from cartsmith.errors import BadInput, Findings
from cartsmith.project.art import Art
from cartsmith.project.manifest import is_file_name


def read_area_art(areas: Mapping[str, Area], path_of: Callable[[str], Path]) -> dict[str, Art]:
    found: dict[str, Art] = {}
    findings = Findings()
    for name, area in areas.items():
        if area.art is None:
            continue
        with findings.gathered():
            if not is_file_name(area.art):
                raise BadInput.of("is no file name", key=f"areas.{name}.art", hint="put / between folders")
            found[name] = Art().with_file(path_of(area.art))
    findings.stop_if_any()
    return found
