"""Check that plug-ins keep their contracts: `python -m experiments.check my_operators.py`."""

from typing import Annotated

import typer

from operators import registry
from operators.errors import UserError, require
from routine_ga.output.terminal import say, short_errors
from routine_ga.search.catalogue import is_builtin
from routine_ga.search.contracts import check as check_contract
from routine_ga.search.plugins import load_plugins


def check(plugins: Annotated[list[str] | None, typer.Argument(help="Files or modules.")] = None) -> None:
    """Check the plug-ins named and those installed; if there are none, the built-ins."""
    with short_errors():
        load_plugins([name.removeprefix("plugins=") for name in plugins or []])
        entries = [(kind, name) for kind in registry.KINDS for name in kind]
        added = [(kind, name) for kind, name in entries if not is_builtin(kind[name])]
        require(bool(added) or not plugins, 'Nothing was registered. Add a decorator such as @registry.mutation("x").')
        failed = 0
        for kind, name in added or entries:
            try:
                check_contract(kind, name)
                say(f"ok      {kind.kind} {name}")
            except UserError as error:
                failed += 1
                say(f"FAILED  {error}")
        require(not failed, f"{failed} plug-in(s) broke their contract.")


if __name__ == "__main__":
    typer.run(check)
