"""From cases and an aim to numbers and verdicts. No result here holds a sentence."""
