"""The rules of the games: a state and an input give a new state and results."""
