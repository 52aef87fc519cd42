"""The hub: the room's broker, its record, its signs and the technician's page."""
