"""Asks questions in a terminal. Only this package imports prompt_toolkit."""
