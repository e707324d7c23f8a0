"""Failures. Each message is one line that a user can act on; answers and refusals are values, not errors."""


class HillockError(Exception):
    """Base of everything that a front shows as a message, without a traceback."""


class BadRequest(HillockError):
    """The user asked for something that is empty, unknown or ambiguous."""


class NotFound(BadRequest):
    """An id names nothing that the view can see."""


class NotAllowed(HillockError):
    """The caller is limited to other scopes."""


class LimitExceeded(HillockError):
    """The input is past a limit stated in the manual."""


class UnreadableFile(HillockError):
    """A file is damaged, empty, or of a kind that Hillock does not read."""


class PasswordNeeded(UnreadableFile):
    """A file is locked, and the password is missing or wrong."""


class VaultError(HillockError):
    """The vault cannot be opened or written."""


class PassphraseNeeded(VaultError):
    """The vault is encrypted, and the passphrase is missing or wrong."""


class ModelError(HillockError):
    """A model is missing or damaged, or could not be fetched."""


class Cancelled(HillockError):
    """The user stopped the work."""


def describe(error: BaseException) -> str:
    """One line for any failure. An unforeseen one gives only its kind, since its text may quote a document."""
    if isinstance(error, HillockError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    if isinstance(error, UnicodeEncodeError):
        return "The input holds bytes that are not UTF-8 text. Check the encoding of your terminal or file."
    if isinstance(error, MemoryError):
        return "There is not enough memory. Close other programs and try again."
    return f"Hillock met a fault of its own ({type(error).__name__}). Set HILLOCK_DEBUG=1 to see where, and report it."
