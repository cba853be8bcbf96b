"""Small parts that several features use, and that know of none."""
