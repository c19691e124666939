"""Maps, tiles and things, and where each thing stands. engine/world makes a game of them."""
