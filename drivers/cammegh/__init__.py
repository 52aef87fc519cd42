"""The Cammegh SS2, a casino roulette wheel with its own reader."""
