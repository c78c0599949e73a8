"""Watch one run of a lesson: the values of its claims, its training and its use of the network.

Questions go to the kernel between cells, as the `user_expressions` of a silent request. So they
have no output and no execution count.
"""

import ast
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from authoring import in_kernel
from authoring.prose import Claim, Fault, Value, judge
from authoring.source import Source

_IN_KERNEL = f"__import__('runpy').run_path({in_kernel.__file__!r})"


class Probe:
    def __init__(self, source: Source, folder: Path) -> None:
        self._source = source
        self._steps = source.claims_by_step()
        self._cache = folder / "cache"
        self._network_log = folder / "network"
        self._values: dict[Claim, Value] = {}
        self._step = 0

    def request(self) -> dict[str, Any]:
        """Arguments for a client's `execute`. Send one before the first cell and one after each."""
        if self._step == len(self._steps):
            raise ValueError(f"The notebook has more code cells than {self._source.path.name}.")
        expressions = [claim.expression for claim in self._steps[self._step]]
        asked = {"values": f"{_IN_KERNEL}['evaluate']({expressions!r}, globals())"}
        isolate = f"{_IN_KERNEL}['isolate']({str(self._cache)!r}, {str(self._network_log)!r})"
        code = isolate if self._step == 0 else ""
        return {"code": code, "silent": True, "user_expressions": asked, "reply": True}

    def record(self, reply: Mapping[str, Any]) -> None:
        answer = reply["content"].get("user_expressions", {}).get("values", reply["content"])
        if answer["status"] != "ok":
            raise RuntimeError(f"The kernel could not be probed: {answer.get('evalue')}")
        values = json.loads(ast.literal_eval(answer["data"]["text/plain"]))
        self._values.update(zip(self._steps[self._step], values, strict=True))
        self._step += 1

    @property
    def finished(self) -> bool:
        return self._step == len(self._steps)

    @property
    def used_the_network(self) -> bool:
        return self._network_log.exists()

    def trained(self) -> list[Path]:
        return sorted(self._cache.glob("*.npz"))

    def faults(self) -> list[Fault]:
        return judge(self._source.passages, self._values)
