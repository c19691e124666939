"""What every RPG has: party, stock, money, variables, rewards, saves and the road. No files, no Lua."""
