"""Finding, quoting, copying and safely saving the lessons."""
