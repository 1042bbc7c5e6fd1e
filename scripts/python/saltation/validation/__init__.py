"""Compares runs with closed forms and published results."""
