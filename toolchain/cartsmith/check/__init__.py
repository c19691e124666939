"""Holds finished carts to the Python reference: formulas, characters and battles."""

from cartsmith.check.findings import Mismatch, Playthrough, Report
from cartsmith.check.run import Plan, check, check_shipment

__all__ = ["Mismatch", "Plan", "Playthrough", "Report", "check", "check_shipment"]
