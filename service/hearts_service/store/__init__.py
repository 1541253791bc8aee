"""Where games are kept: one small interface, on Redis or SQLite, and the stored format."""
