"""Give an operator its context and parameters."""

from collections.abc import Callable
from functools import partial, update_wrapper
from inspect import Parameter, signature
from typing import Any, TypeAlias

from operators.context import Context
from operators.errors import UserError
from operators.registry import name_of

Operator: TypeAlias = Callable[..., Any]


def parameters_of(operator: Operator) -> dict[str, Any]:
    """The operator's adjustable parameters, which are those with a default."""
    parameters = signature(operator).parameters.values()
    return {each.name: each.default for each in parameters if each.default is not Parameter.empty}


def bind(operator: Operator, context: Context, **parameters: Any) -> Operator:
    """The operator as DEAP calls it. It gets `context` if it has a parameter of that name."""
    accepted = signature(operator)
    names = list(accepted.parameters)
    try:
        accepted.bind_partial(**parameters)
    except TypeError:
        raise UserError(
            f"The operator '{name_of(operator)}' cannot take {', '.join(parameters)}. "
            f"Its parameters are: {', '.join(parameters_of(operator)) or 'none'}."
        ) from None
    # A partial without keywords is called in half the time, so built-ins take the context first.
    leading = [context] if names[:1] == ["context"] else []
    if "context" in names[1:]:
        parameters["context"] = context
    return update_wrapper(partial(operator, *leading, **parameters), operator)
