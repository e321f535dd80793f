"""Trains the reference labeller. Nothing here is imported when references are parsed."""
