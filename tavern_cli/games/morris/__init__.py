"""Nine Men's Morris: close mills, and take the enemy's stones."""
