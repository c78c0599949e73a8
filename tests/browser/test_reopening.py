"""An explorer after its kernel is gone."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.lab import Lab

pytestmark = [pytest.mark.browser, pytest.mark.kernel]


def test_a_reopened_notebook_shows_the_picture_and_what_to_do(server, context):
    code = 'from never5.explorers import FourCounts\nFourCounts({"screen": [[89, 1], [9, 1]]})'
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python"}}
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)], metadata=kernel)
    nbformat.write(notebook, server.folder / "again.ipynb")
    with context.new_page() as page:
        lab = Lab(page, server)
        live, picture = page.locator(".n5"), page.locator(".jp-OutputArea img")
        lab.open("again.ipynb")
        lab.command("notebook:run-all-cells")
        expect(live).to_be_visible()
        expect(picture).to_be_hidden()
        lab.command("docmanager:save")
        server.shut_down("again.ipynb")
        assert (server.folder / "again.ipynb").stat().st_size < 100_000

        lab.open("again.ipynb")
        expect(picture).to_be_visible()
        expect(page.locator(".jp-OutputArea").get_by_text("Run All Cells")).to_be_visible()
        dead = page.get_by_text("model not found")
        expect(dead).to_have_count(1)
        expect(dead).to_be_hidden()
        lab.command("notebook:run-all-cells")
        expect(live).to_be_visible()
        expect(picture).to_be_hidden()
    server.shut_down("again.ipynb")
