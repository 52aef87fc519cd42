"""One module for each game, and the parts that some of them share."""
