"""The rules of the game, as frozen values and pure functions on the standard library."""
