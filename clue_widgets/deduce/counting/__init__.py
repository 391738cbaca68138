"""Exact counts of the deals that fit, plain or weighted."""
