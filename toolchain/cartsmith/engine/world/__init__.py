"""A world to walk in: maps, the things on them, and the scripts that they run."""
