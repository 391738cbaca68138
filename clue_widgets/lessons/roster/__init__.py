"""Reads a class list, as people type one or a school's system exports it."""

from .records import Record, load_records
from .students import ClassList, load_class_list, read_class_list

__all__ = ["ClassList", "Record", "load_class_list", "load_records", "read_class_list"]
