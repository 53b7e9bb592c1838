"""Game records, playing them again in the engine, and the page that shows them. Nothing here loads Numba."""
