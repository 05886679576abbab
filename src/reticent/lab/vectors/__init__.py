"""Word vectors for the Reddy–Knight method: parsing, training and measuring them."""
