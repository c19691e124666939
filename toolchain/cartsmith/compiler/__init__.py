"""Turns a game into carts: packs its content, renders the templates and holds the budgets."""

from cartsmith.compiler.build import Built, Draft, build
from cartsmith.compiler.shipment import Shipment, ship

__all__ = ["Built", "Draft", "Shipment", "build", "ship"]
