"""The one kind of error that the command line shows as a plain message."""


class UserError(Exception):
    """Something that the user can mend. The message names the cause, and the remedy where there is one."""
