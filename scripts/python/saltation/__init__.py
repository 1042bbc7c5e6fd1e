"""Runs saltation and reads what it writes."""
