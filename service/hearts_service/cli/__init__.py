"""The `hearts` command. Each subcommand is the ``command`` of the module named after it."""

from importlib import import_module
from typing import Any, cast

import click

from hearts_engine import HeartsError

_SUBCOMMANDS = ["serve", "hint", "review", "match", "train"]


class _Commands(click.Group):
    """Imports a subcommand only when it is asked for, so that each starts quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return _SUBCOMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _SUBCOMMANDS:
            return None
        return cast(click.Command, import_module(f"{__name__}.{cmd_name}").command)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except HeartsError as error:
            raise click.ClickException(error.detail) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="hearts")
def main() -> None:
    """Serve games of Hearts, ask for advice, and measure players."""
