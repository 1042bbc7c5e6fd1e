"""The commands of `python -m saltation`."""
