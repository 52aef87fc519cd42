"""Money wheels, read by a quadrature encoder or by a magnetic angle sensor."""
