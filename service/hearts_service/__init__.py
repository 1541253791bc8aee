"""The HTTP service and the `hearts` command."""
