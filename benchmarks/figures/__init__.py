"""The published figures of each game, worked out through the engine. See docs/figures.md."""
