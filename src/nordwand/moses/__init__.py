"""Models in Moses's formats, in and out."""
