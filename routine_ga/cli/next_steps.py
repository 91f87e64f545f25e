"""Commands that are printed for the user to run next."""

import os
import shlex
import subprocess


def command_line(*arguments: object) -> str:
    """An indented `routine-ga` command, quoted for this system's shell."""
    words = ["routine-ga", *map(str, arguments)]
    return f"  {subprocess.list2cmdline(words) if os.name == 'nt' else shlex.join(words)}"
