"""Takes art that was edited in a built cart back into the game's own art."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from cartsmith.author.art_files import store
from cartsmith.author.edits import Edits, built_carts, other_game, read_edited
from cartsmith.author.output import BUILD_FOLDER, back_up, loss
from cartsmith.author.record import Past, Version, add_to_record, read_record
from cartsmith.author.stamp import Stamp, checksums
from cartsmith.cart import Cart, read_art
from cartsmith.cart.files import is_sheet
from cartsmith.cart.parts import with_parts
from cartsmith.compiler.label import is_plain
from cartsmith.compiler.volumes import is_content_cart
from cartsmith.errors import BadInput, Problem
from cartsmith.project import Game


def pull(
    game: Game, *, cart: Path | None = None, out: Path | None = None, force: bool = False
) -> Iterator[str]:
    """Does it, and yields what there is to tell."""
    folder = out or game.folder / BUILD_FOLDER
    if cart and read_record(cart.parent):
        folder = cart.parent
    carts = _built(game, folder, cart, force)
    if cart and not carts:
        edits = _from_elsewhere(game, cart, force)
        art = _merge(game, [edits], force)
        if game.manifest.spare_memory and not is_sheet(cart):
            yield "left out spare_memory, as there is no record of what a build put there"
        pulled = [edits] if edits.parts else []
    elif carts:
        art, pulled = _merge(game, carts, force), [edits for edits in carts if edits.parts]
    else:
        hint = "build first, or name a cart with --cart"
        raise BadInput.of("no built cart of this game is here", file=folder, hint=hint)
    for edits in pulled:
        if edits.unsure:
            backup = back_up(edits.path, folder)
            yield f"warning: left out what {edits.path} holds in spare memory; the cart is kept as {backup}"
    if art != game.art:
        yield from store(game, art)
    if carts and pulled:
        add_to_record(folder, [version for edits in pulled for version in edits.versions(art)])
    for edits in pulled:
        yield f"took {', '.join(edits.parts)} from {edits.path}"
    if not pulled:
        yield "no art was edited"
    yield from _warnings(game, art, carts)


def _warnings(game: Game, art: Cart, carts: list[Edits]) -> Iterator[str]:
    if drawn := [address for address in game.manifest.spare if art.rom[address]]:
        yield (
            f"warning: the art now uses {drawn[0]:#06x} to {drawn[-1]:#06x}; "
            "narrow spare_memory to leave that out"
        )
    for edits in carts:
        if edits.has_new_code:
            yield (
                f"warning: the code of {edits.path} was edited too, and pull takes only art; "
                "move the change to a Lua file or template of the game, then build with --force"
            )


def _built(game: Game, folder: Path, chosen: Path | None, force: bool) -> list[Edits]:
    """The chosen cart, or all of this game's in `folder`, as far as their builds are known."""
    record, found = read_record(folder), []
    if chosen and is_sheet(chosen):
        return []
    for path in [chosen] if chosen else built_carts(game, folder, record):
        cart = read_edited(path)
        past = Past.of(path.name, cart, record)
        if is_content_cart(cart):
            if chosen or loss(path, record):
                message = "holds packed content and no art, so there is none to take"
                hint = "draw in the first cart, or in an area's own art; 'build --force' renews this one"
                raise BadInput.of(message, file=path, hint=hint)
            continue
        if not past.versions or (not past.certain and path.parent != folder):
            continue
        other = other_game(past, game, folder)
        if not other:
            found.append(Edits(path, cart, past, game.manifest.spare))
        elif chosen and force:
            return []  # its edits stay that game's to pull
        elif chosen:
            hint = "--force takes its art all the same, and keeps a copy of this game's"
            raise BadInput.of(f"was built from another game, {other}", file=path, hint=hint)
    return found


def _from_elsewhere(game: Game, path: Path, force: bool) -> Edits:
    """A sheet, or a cart of no known build: it is compared with the game's art as that is now."""
    art = read_art(path, game.art_sources.palette)
    if is_sheet(path):
        art = with_parts(game.art, art, ["sprites"])
    else:
        rom, stamp = bytearray(art.rom), Stamp.on(art)
        for start, end, *_ in [game.manifest.spare_memory or (0, 0), *(stamp.content if stamp else ())]:
            rom[start:end] = bytes(len(rom[start:end]))
        art = replace(art, rom=bytes(rom), label=game.art.label if is_plain(art.label) else art.label)
    now = Version(name=path.name, build="", stamp=Stamp.of(game.art, game.art, ""))
    edits = Edits(path, art, Past([now], certain=True))
    newer = [own.name for own in game.art_sources.paths if own.stat().st_mtime > path.stat().st_mtime]
    if edits.parts and newer and not force:
        message = f"is older than {newer[0]}, and would replace its {', '.join(edits.parts)}"
        raise BadInput.of(message, file=path, hint="--force does so, and keeps a copy")
    return edits


def _merge(game: Game, carts: list[Edits], force: bool) -> Cart:
    """Part by part. A part that changed in two places is a conflict."""
    art, ours = game.art, checksums(game.art)
    taken: dict[str, Path] = {}
    conflicts = []
    for edits in carts:
        theirs, so_far = checksums(edits.art), checksums(art)
        # A part may differ by nothing but content.
        parts = [part for part in edits.parts if theirs[part] != edits.built_from(part)]
        for part in parts:
            if part in taken and theirs[part] != so_far[part]:
                message = f"{part} edited both here and in {taken[part].name}"
                conflicts.append(Problem(message, str(edits.path), hint="choose one with --cart"))
            elif ours[part] not in (edits.built_from(part), theirs[part]) and not force:
                message = f"{part} edited both here and, since this cart was built, in the game's art"
                hint = "--force takes this cart's, and keeps a copy of the other"
                conflicts.append(Problem(message, str(edits.path), hint=hint))
            taken[part] = edits.path
        art = with_parts(art, edits.art, parts)
    if conflicts:
        raise BadInput(*conflicts)
    return art
