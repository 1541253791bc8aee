"""Answers as plain JSON values, built by hand for speed. Tests hold them to `schemas`."""
