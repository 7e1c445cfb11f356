"""Skirmish, a tiny game that shows what a third one must bring: this folder, and nothing else."""
