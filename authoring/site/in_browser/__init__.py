"""What a page asks of Python. This runs in Pyodide, beside NumPy and part of the package.

There it is a package of its own, so its modules import each other by relative names.
"""

import json
from importlib import import_module

from . import exercises


def respond(request: str) -> str:
    name, *arguments = json.loads(request)
    # Only the case files' page waits for their code to load.
    module = import_module(".cases", __name__) if name.startswith("case_") else exercises
    return json.dumps(getattr(module, name)(*arguments))
