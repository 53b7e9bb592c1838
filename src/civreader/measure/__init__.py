"""Measurements of the simulators and of the agents' reading: speed, fidelity and language."""
