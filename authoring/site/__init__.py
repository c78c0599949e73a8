"""The course as a static website, made by Sphinx from the built notebooks and the docs."""

from pathlib import Path

HERE = Path(__file__).parent
