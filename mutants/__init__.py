"""Shows that the check can fail: changes one operator or constant at a time in the Lua or a packer."""
