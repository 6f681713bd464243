# SPDX-License-Identifier: MIT
"""The code blocks of the tutorial."""

import re

from support import ROOT

PAGE = (ROOT / "docs/programs.md").read_text()


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)


def session():
    """A script of all the commands, which saves the first program first; and what it prints."""
    lines = "".join(blocks("console")).splitlines(keepends=True)
    commands = "".join(line[2:] for line in lines if line[:2] in ("$ ", "> "))
    script = f"exec 2>&1\ncat >/tmp/mean.zp <<'END'\n{blocks('zp')[0]}END\n{commands}"
    return script, "".join(line for line in lines if line[:2] not in ("$ ", "> "))


def example(language):
    """The code, and what its comment says that it prints."""
    (code,) = blocks(language)
    return code, re.search(r"prints (.*?)(?: \*/)?$", code, re.MULTILINE)[1] + "\n"
