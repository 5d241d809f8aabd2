"""Translating a tree of folders, on every core or on a cluster, with resume."""
