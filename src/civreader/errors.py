"""The exceptions that the package raises on purpose."""


class InputError(ValueError):
    """A file, name or number from the user cannot be used. The message names the cause."""


class EngineError(RuntimeError):
    """Freeciv hit a fatal error. The process, and every other game in it, can go on."""
