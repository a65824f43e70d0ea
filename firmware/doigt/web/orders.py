"""Moved to `commands`."""

from doigt.web.commands import command as command
