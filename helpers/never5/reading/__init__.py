"""From a file, a DataFrame or arrays to checked predictions."""
