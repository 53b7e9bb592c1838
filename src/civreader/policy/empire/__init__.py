"""Research, government, rates and diplomacy."""
