"""A rental roulette wheel with optical sensors fitted."""
