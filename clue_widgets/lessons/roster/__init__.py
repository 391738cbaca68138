"""Reads a class list, as people type one or a school's system exports it."""

from .enrolments import Enrolment, load_enrolments
from .students import ClassList, load_class_list, read_class_list

__all__ = ["ClassList", "Enrolment", "load_class_list", "load_enrolments", "read_class_list"]
