"""The folder for what the course remembers between kernels."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    return Path(os.getenv("NEVER5_CACHE") or platformdirs.user_cache_dir("never5"))
