"""What the wheels share: the two routes for edges, calibration, and simulated wiring."""
