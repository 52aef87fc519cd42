"""A rendered craps table, standing in for the dice camera."""
