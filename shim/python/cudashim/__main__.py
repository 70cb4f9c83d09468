"""`python -m cudashim` is the command."""

from cudashim import _run_command

_run_command()
