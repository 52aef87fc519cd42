"""The dealer's number pad, buttons and lamps."""
