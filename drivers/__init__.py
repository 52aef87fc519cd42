"""Drivers turn a device's signals into inputs and health."""
