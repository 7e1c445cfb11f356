"""Runs the command, for `python -m muster`."""

from muster.ui.cli.main import main

main()
