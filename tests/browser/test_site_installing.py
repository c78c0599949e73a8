"""From a lab's page to that lab in JupyterLab, with nothing but uv."""

import os
import re
import shlex
import signal
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect
from uv import find_uv_bin

from tests.browser import site
from tests.browser.lab import PATIENCE
from tests.browser.site import MARKS, Visitor

pytestmark = MARKS


def open_the_lab_as_its_page_says(visitor, folder):
    """Return what the page on installing says."""
    visitor.do_without_python()
    command = visitor.open("labs/first_table").locator(".n5-command").first.inner_text()
    assert visitor.address in command
    program, *arguments = shlex.split(command)
    homes = dict.fromkeys(["JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR"], str(folder / "jupyter"))
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"} | homes
    options = ["--", "--allow-root", "--ip=127.0.0.1", "--ServerApp.use_redirect_file=False"]
    with subprocess.Popen(
        ["timeout", str(PATIENCE), Path(find_uv_bin()).with_name(program), *arguments, *options],
        cwd=folder,
        env=environment | {"BROWSER": "echo"},  # which prints the address that would be opened
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            address = next(line.strip() for line in process.stdout if line.startswith("http"))
            lab = "/lab/tree/labs/first_table.ipynb"
            assert lab in address
            for notebook in ("labs/first_table.ipynb", "00_start_here.ipynb"):
                assert visitor.page.request.get(
                    address.replace(lab, f"/api/contents/{notebook}")
                ).ok
        finally:
            os.killpg(process.pid, signal.SIGKILL)
    article = visitor.open("manual/install").locator("article")
    expect(article).to_contain_text(f"--from {visitor.address}files/never5-")
    expect(article).not_to_contain_text(
        re.compile("OWNER|THIS-SITE|/path/to|your clone"), use_inner_text=True
    )
    return article.inner_text()


def test_a_labs_command_opens_that_lab(visit, tmp_path):
    assert "git clone" not in open_the_lab_as_its_page_says(visit(), tmp_path)


@pytest.mark.slow
def test_and_so_it_does_on_a_site_that_names_its_repository(browser, tmp_path):
    site.build(tmp_path / "served", "--repository", "me/course")
    with site.serve(tmp_path / "served") as address, browser.new_context() as context:
        said = open_the_lab_as_its_page_says(Visitor(context, address), tmp_path)
    assert "git clone https://github.com/me/course" in said and "gh/me/course/HEAD" in said
