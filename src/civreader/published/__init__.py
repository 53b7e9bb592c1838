"""The papers' Q network, which learns from each turn's roll-outs."""
