"""What Middle-earth prints."""
