"""Start a Hydra program whose settings are a dataclass, with short messages for a user's mistakes."""

import os
import re
import sys
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import Any, TypeVar, cast

import hydra
from hydra.core.hydra_config import HydraConfig
from hydra.errors import HydraException
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from experiments.schema import store_schemas
from operators.errors import UserError
from routine_ga.output.terminal import short_errors

Config = TypeVar("Config")

# Not `pkg://conf`, which would take a `conf` folder of the user's.
CONF = Path(__file__).resolve().parent.parent / "conf"


def launch(name: str, schema: type[Config], task: Callable[[Config, Path], None]) -> None:
    """Compose `conf/<name>.yaml` with the command line, and call `task` with the settings and the output folder."""

    def job(config: DictConfig) -> None:
        state = HydraConfig.get()
        # In a sweep, a failed job is Hydra's to record, and the others go on.
        with short_errors() if state.mode is RunMode.RUN else nullcontext():
            task(cast(Config, OmegaConf.to_object(config)), Path(state.runtime.output_dir))

    os.environ["HYDRA_FULL_ERROR"] = "1"  # or Hydra prints the error itself and exits with 1
    sys.argv[1:] = map(_quote_path, sys.argv[1:])
    with short_errors():
        store_schemas(name, schema)
        try:
            hydra.main(config_path=str(CONF), config_name=name, version_base="1.3")(job)()
        except (HydraException, OmegaConfBaseException) as error:
            raise UserError(_explain(error)) from error
        except OSError as error:
            if error.filename is None:
                raise
            raise UserError(f"Cannot use {error.filename}: {error.strerror}. Choose another path.") from error


def _quote_path(argument: str) -> str:
    """Hydra's grammar trips on commas, brackets and accents, so quote a value that names an existing file."""
    key, _, value = argument.partition("=")
    if re.fullmatch(r"[\w./-]*", value, re.ASCII) or not os.path.exists(value):  # noqa: PTH110
        return argument
    escaped = value.replace("'", "\\'").replace("${", "\\${")
    return f"{key}='{escaped}'"


def _explain(error: Any) -> str:
    """Hydra's message and its cause, without the pages of search paths and types that follow."""
    first = str(error).strip().splitlines()[0].rstrip(".").replace("Error merging override", "Cannot set")
    if options := getattr(error, "options", None):
        return f"{first.split(': ', 1)[-1]}. Choose from: {', '.join(options)}."
    cause = str(error.__cause__ or "").strip().partition("\n")[0].rstrip(".")
    reason = f": {cause}" if cause and cause not in first else ""
    return f"{first}{reason}.\nWrite settings as name=value, with -m for a list of values; --help shows them all."
