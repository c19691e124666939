"""What happens in a world: its scripts, the reference for walking it, and its share of a cart."""
