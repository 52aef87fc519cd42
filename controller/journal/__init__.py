"""The data directory, and the journal in it that is the truth about a table."""
