"""The error that every program turns into a short message and exit code 2."""


class UserError(ValueError):
    """A mistake in a file, a setting or a plug-in. The message names the cause and the cure."""


def require(condition: bool, message: str) -> None:
    """Raise `UserError` with `message` unless `condition` holds."""
    if not condition:
        raise UserError(message)


def blame(kind: str, name: str, error: Exception) -> UserError:
    """The error to raise when somebody's operator, objective or algorithm has raised `error`."""
    if isinstance(error, UserError):
        return error
    return UserError(f"The {kind} '{name}' raised {type(error).__name__}: {error}")
