"""Scripts that make the weights that ship. A table never imports them."""
