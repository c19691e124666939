"""A party against enemies, by rules that the author writes in TOML and scripts."""

from cartsmith.rules.custom.rule_set import Custom as RULE_SET

__all__ = ["RULE_SET"]
