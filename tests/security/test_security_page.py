# SPDX-License-Identifier: MIT
import re

from support import ROOT


def test_every_test_that_the_page_names_exists():
    page = (ROOT / "docs/security.md").read_text()
    citations = re.findall(r"`([\w/]+\.py)`: ((?:`\w+`(?:, )?)+)", page)
    assert citations
    for file, names in citations:
        source = (ROOT / "tests" / file).read_text()
        for name in re.findall(r"\w+", names):
            assert f"def test_{name}(" in source, f"{file}: {name}"
