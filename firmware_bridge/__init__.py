"""The link to a microcontroller that counts and times edges."""
