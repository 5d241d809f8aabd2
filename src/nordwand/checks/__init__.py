"""Finding and repairing faults in a translation that is given."""
