"""Reads a class list, as people type one or a school's system exports it."""

from .students import ClassList, load_class_list, read_class_list

__all__ = ["ClassList", "load_class_list", "read_class_list"]
