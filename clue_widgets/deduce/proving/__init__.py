"""Deductions by named rules, written out in sentences."""
