"""What Sandstorm prints."""
