"""Shows that the check can fail: changes one operator or constant at a time in a cart's Lua or its packers."""
