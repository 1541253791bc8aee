"""How strong each player is: `python -m benchmarks.strength [ROW]... [--jobs N]`."""

from typing import NamedTuple

import click
from tqdm import tqdm

from hearts_engine import Rules, Variant
from hearts_engine.arena import Estimate, play_match

SEED = 2026  # no player was tuned on these deals


class Row(NamedTuple):
    first: str
    second: str
    count: int  # deals, or whole games
    goal: str
    variant: Variant = Variant.STANDARD
    whole_games: bool = False  # with the first player in one seat


ROWS = {
    "easy-random": Row("easy", "random", 10_000, "2.5"),
    "normal-easy": Row("normal", "easy", 5_000, "5"),
    "network-normal": Row("network", "normal", 4_000, "at most 3"),
    "hard-network": Row("hard", "network", 2_000, "0.4"),
    "hard-normal": Row("hard", "normal", 3_600, "2.5"),
    **{
        f"hard-{variant}": Row("hard", "normal", 300, "clearly ahead", variant)
        for variant in Variant
        if variant is not Variant.STANDARD
    },
    "hard-games": Row("hard", "normal", 100, "55%", whole_games=True),
}


def measure(name: str, row: Row, scale: float, jobs: int) -> str:
    count = max(5, round(row.count * scale))
    with tqdm(desc=name, total=count, leave=False, disable=None) as bar:
        result = play_match(
            row.first,
            row.second,
            seats=(0, 1, 1, 1) if row.whole_games else None,
            rules=Rules(row.variant),
            deals=None if row.whole_games else count,
            games=count if row.whole_games else None,
            seed=SEED,
            jobs=jobs,
            progress=bar.update,
        )
    if (wins := result.players[0].win_rate) is not None:
        what = f"Games won by one `{row.first}` against three `{row.second}`"
        figure, played = with_error(wins, ".1%"), f"{result.games:,} games"
    else:
        variant = "" if row.variant is Variant.STANDARD else f", `{row.variant}`"
        what = f"`{row.first}` over `{row.second}`{variant}"
        figure, played = with_error(result.margin, ".2f"), f"{count:,} deals"
    moons = ", ".join(f"{player.moon_rate:.1%}" for player in result.players)
    return f"| `{name}` | {what} | {figure} | {row.goal} | {moons} | {played} |"


def with_error(estimate: Estimate, style: str) -> str:
    return f"{estimate.value:{style}} ± {estimate.standard_error:{style}}"


@click.command(epilog=f"\b\nRows: {' '.join(ROWS)}")
@click.argument("rows", nargs=-1, type=click.Choice(list(ROWS)), metavar="[ROW]...")
@click.option("--jobs", default=1, type=click.IntRange(1), help="Cores to use.")
@click.option("--scale", default=1.0, help="Play this share of each row's deals.")
def main(rows: tuple[str, ...], jobs: int, scale: float) -> None:
    """Print the rows, or all of them, as a Markdown table. ± is one standard error."""
    click.echo("| Row | What | Measured | Goal | Moons | Played |")
    click.echo("| --- | --- | --- | --- | --- | --- |")
    for name in rows or ROWS:
        click.echo(measure(name, ROWS[name], scale, jobs))


if __name__ == "__main__":
    main()
