"""A quiz as a worksheet to print with its key, or as a file for Moodle or Google Forms."""

from .files import PAGE_SUFFIXES, SUFFIXES, Exported, export_files, key_name, record_name

__all__ = ["PAGE_SUFFIXES", "SUFFIXES", "Exported", "export_files", "key_name", "record_name"]
