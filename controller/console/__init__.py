"""The dealer's console: pairing, and what its page asks of the table."""
