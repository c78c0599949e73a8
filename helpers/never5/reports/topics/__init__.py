"""A module for each section. A result's fields are its keys in the JSON, with NaN for null."""
