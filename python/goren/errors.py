"""What goren raises and warns of. A bad argument is a plain ValueError or TypeError."""


class GorenError(Exception):
    """The base of goren's own exceptions."""


class IllegalMove(GorenError, ValueError):
    """The move is no point, is taken or forbidden, or follows the end of the game."""


class FormatError(GorenError, ValueError):
    """A file or text cannot be read, or a format cannot hold a game."""


class InvalidProof(GorenError):
    """A proof that was to be stored or used does not hold."""


class PastLimit(GorenError):
    """The check of a proof would take a time out of all proportion to its size. It may hold or not."""


class BookError(GorenError):
    """A book cannot be opened, read or written."""


class ClusterError(GorenError):
    """The workers keep failing, or keep sending what does not hold."""


class GorenWarning(UserWarning):
    """Something was guessed, passed over or left out."""
