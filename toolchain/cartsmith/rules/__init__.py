"""A package for each rule set: its characters and its battle. No files, no Lua."""
