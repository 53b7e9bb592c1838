"""What cities build, buy, sell and work."""
