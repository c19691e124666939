from pathlib import Path

import click

from cartsmith.author import sharing
from cartsmith.author.csv_export import to_csv
from cartsmith.cart import write_atomically
from cartsmith.cart.pictures import to_sheet
from cartsmith.cli import options
from cartsmith.errors import BadInput, suggest
from cartsmith.project import Game, load_game
from cartsmith.project.game import written_tables
from cartsmith.project.spreadsheets import table_named

BY_PICO8 = (".html", ".bin")
KINDS = (".png", ".csv", ".wav", ".zip", *BY_PICO8)


@click.command()
@options.game
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--tune", help="For a .wav: a key of [music], or the number of a pattern.")
def command(folder: Path, file: Path, tune: str | None) -> None:
    """Write the game, or a part of it, in the format that FILE's name ends in.

    \b
      .png         the sprites, for a pixel editor
      .csv         the table that it is named after, for a spreadsheet
      .wav         the tune that it is named after, or else the first
      .zip         the carts, for fake-08 or a handheld
      .html, .bin  a web page or programs, made by your PICO-8

    \b
    Examples:
      cartsmith export mygame sprites.png
      cartsmith export mygame enemies.csv
      cartsmith export mygame web/index.html
    """
    kind = file.suffix.lower()
    if file.name.lower().endswith((".p8", ".p8.png")):
        raise BadInput.of("is a cart's name", file=file, hint="'cartsmith build' writes carts")
    if kind not in KINDS:
        raise BadInput.of("export has no such format", file=file, hint=f"end the name in {', '.join(KINDS)}")
    if tune is not None and kind != ".wav":
        raise BadInput.of("is only for a .wav", key="--tune")
    sharing.refuse_to_overwrite(file)
    game = load_game(folder)
    if kind in BY_PICO8:
        written = sharing.export_with_pico8(game, file)
    else:
        write_atomically(file, _contents(game, file, tune))
        written = [file]
    for path in written:
        click.echo(f"wrote {path}")


def _contents(game: Game, file: Path, tune: str | None) -> bytes:
    match file.suffix.lower():
        case ".png":
            return to_sheet(game.art, game.art_sources.palette)
        case ".csv":
            return _table(game, file)
        case ".wav":
            from cartsmith.sound import tune_wav

            return tune_wav(game.art.rom, _pattern(game, file, tune))
    return sharing.to_zip(game)


def _table(game: Game, file: Path) -> bytes:
    sources = written_tables(game)
    tables = sources.row_shapes
    if not (table := table_named(file.stem, tables)):
        raise BadInput.of("is not named after a table", file=file, hint=suggest(file.stem.lower(), tables))
    return to_csv(sources.table.get(table, {}), tables[table])


def _pattern(game: Game, file: Path, tune: str | None) -> int:
    tunes = {name: pattern for name, pattern in game.rules.content.music if pattern >= 0}
    if tune is None:
        return int(tunes.get(file.stem.lower(), next(iter(tunes.values()), 0)))
    patterns = {str(pattern): pattern for pattern in range(64)} | tunes
    if tune not in patterns:
        hint = f"give a pattern from 0 to 63{''.join(f', or {name}' for name in tunes)}"
        raise BadInput.of(f"there is no tune '{tune}'", key="--tune", hint=hint)
    return int(patterns[tune])
