name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install uv
      - run: uv sync --locked --all-extras --group tests
      - name: Lessons
        run: uv run --no-sync pytest notebooks
      - name: Unit tests
        if: ${{ !cancelled() }}
        run: uv run --no-sync pytest tests -m "not kernel and not browser and not slow"
