"""What fitted models answered, kept so that no fold is trained twice."""
