"""Everything that the browser loads beside the pages: scripts, styles, fonts and Python."""

import shutil
import subprocess
import sys
import zipfile
from importlib import metadata
from pathlib import Path

import never5
from authoring.site import HERE
from never5.explorers.base import styles

MODULES = HERE / "node_modules"
_PYODIDE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
_CHECKERS = [
    "__init__.py",
    "core/*.py",
    "exercises/*.py",
    "exercises/checking/*.py",
    "exercises/labs/__init__.py",
    "exercises/lessons/*.py",
    "exercises/problems/*.py",
    "practice/**/*.py",
]
_EXPLORER_STYLES = ["threshold.css", "four_counts.css", "matrix.css", "costs.css", "groups.css"]
_PYTHONS_LICENCES = """\
Pyodide is served unchanged, under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide
It contains Python, under the PSF License: https://docs.python.org/3/license.html
NumPy's licences are inside its wheel, in the folder named python beside this file."""


def run(program: str, *arguments: str | Path) -> None:
    if (found := shutil.which(program)) is None:
        raise FileNotFoundError(f"Building the site needs {program}, which comes with Node.js.")
    subprocess.run([found, *arguments], cwd=HERE, check=True)


def fetch() -> Path:
    """Install what package-lock.json and numpy.txt pin, if need be. Return NumPy's wheel."""
    pins = b"".join((HERE / name).read_bytes() for name in ("package-lock.json", "numpy.txt"))
    fetched = MODULES / ".fetched"
    if not fetched.exists() or fetched.read_bytes() != pins:
        run("npm", "ci", "--silent", "--ignore-scripts", "--no-audit", "--no-fund")
        run(
            sys.executable,
            "-m",
            "pip",
            "download",
            "--quiet",
            "--no-deps",
            "--only-binary=:all:",
            "--platform=pyemscripten_2026_0_wasm32",
            "--python-version=3.14",
            "--requirement=numpy.txt",
            f"--dest={MODULES}",
        )
        fetched.write_bytes(pins)
    (wheel,) = MODULES.glob("numpy-*.whl")
    return wheel


def write_assets(static: Path) -> None:
    wheel = fetch()
    run(
        "npx",
        "--no",
        "--",
        "esbuild",
        "web/site.js",
        "web/worker.js",
        "--bundle",
        "--splitting",
        "--format=esm",
        "--minify",
        "--log-level=warning",
        f"--outdir={static / 'app'}",
        f'--define:NUMPY_WHEEL="{wheel.name}"',
    )
    for name in ("site.css", "icon.svg"):
        shutil.copy(HERE / "web" / name, static)
    (static / "explorers.css").write_text(styles(*_EXPLORER_STYLES), encoding="utf-8")

    katex = MODULES / "katex" / "dist"
    older_formats = shutil.ignore_patterns("*.ttf", "*.woff")
    shutil.copytree(katex / "fonts", static / "katex" / "fonts", ignore=older_formats)
    shutil.copy(katex / "katex.min.css", static / "katex")

    python = static / "python"
    python.mkdir()
    for path in (wheel, *(MODULES / "pyodide" / n for n in [*_PYODIDE, "pyodide-lock.json"])):
        # Many servers have no type for .mjs, and a browser will not run a module that has none.
        shutil.copy(path, python / path.name.replace(".mjs", ".js"))
    _zip_checkers(python / "checkers.zip")
    (static / "licences.txt").write_text(_licences(), encoding="utf-8")


def _licences() -> str:
    bundled = ["@codemirror/*", "@lezer/*", "@marijn/*", "crelt", "katex", "style-mod", "w3c-*"]
    paths = [path for name in bundled for path in sorted(MODULES.glob(f"{name}/LICENSE"))]
    texts = {p.parent.relative_to(MODULES).as_posix(): p.read_text(encoding="utf-8") for p in paths}
    for name in ("furo", "sphinx"):
        (file,) = (each for each in metadata.files(name) or [] if "licenses" in each.parts)
        texts[name] = file.read_text(encoding="utf-8")
    return "\n\n".join([_PYTHONS_LICENCES, *(f"== {n} ==\n\n{text}" for n, text in texts.items())])


def _zip_checkers(target: Path) -> None:
    """The part of the package that needs NumPy alone, and the page's way into it."""
    package = Path(never5.__file__).parent
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(HERE.glob("in_browser/*.py")):
            archive.write(path, path.relative_to(HERE))
        for path in sorted(path for pattern in _CHECKERS for path in package.glob(pattern)):
            archive.write(path, path.relative_to(package.parent))
