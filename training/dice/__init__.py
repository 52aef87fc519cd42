"""Trains the dice camera's two networks on pictures rendered here."""
