import warnings
from dataclasses import dataclass, field
from itertools import chain, islice, repeat
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cartsmith.cart import ROM_SIZE, read_cart, write_atomically
from cartsmith.errors import BadInput, Failure
from cartsmith.extras import needs
from cartsmith.harness import (
    CartError,
    CartWarning,
    Console,
    CoreError,
    Coverage,
    Limits,
    Profile,
    buttons,
    film,
    run_on_core,
)

if TYPE_CHECKING:
    from cartsmith.sound import Mixer

DEFAULT_FRAMES = 60
MOST_GIF_FRAMES = 20_000  # at scale 1: all of them are in memory at once
MOST_WAV_FRAMES = 108_000  # an hour at 30 a second, which is 160 MB
FUNCTIONS_LISTED = 20

_FILE = click.Path(path_type=Path, dir_okay=False)


@dataclass
class _Outcome:
    screens: list[bytes] = field(default_factory=list)
    frame_rate: int = 30
    failure: Failure | None = None
    sound: bytes = b""


@click.command()
@click.argument("cart", type=click.Path(path_type=Path))
@click.option(
    "--frames",
    type=click.IntRange(1, buttons.MOST_FRAMES),
    metavar="N",
    help=f"Frames to run in all.  [default: the presses, then {DEFAULT_FRAMES} more]",
)
@click.option("--press", multiple=True, metavar="SCRIPT", help="Buttons to press, from the first frame.")
@click.option("--replay", type=_FILE, help="A file with a script, played before --press.")
@click.option("--record", type=_FILE, help="Play in a window instead, and save the script.")
@click.option("--screenshot", type=_FILE, help="Save the last frame as a PNG.")
@click.option("--gif", type=_FILE, help="Save every frame as a GIF.")
@click.option("--wav", type=_FILE, help="Record the sound.")
@click.option("--scale", type=click.IntRange(1, 16), default=1, metavar="N", help="Enlarge the pictures.")
@click.option("--seed", type=click.IntRange(0, 32767), metavar="N", help="The seed of rnd().  [default: 0]")
@click.option("--profile", is_flag=True, help="List instructions by function, and the busiest frame.")
@click.option("--coverage", is_flag=True, help="List the lines that did not run.")
@click.option("--lcov", type=_FILE, help="Save line coverage as LCOV.")
@click.option("--core", type=_FILE, help="Run on this fake-08 libretro core instead.")
def command(
    cart: Path,
    frames: int | None,
    press: tuple[str, ...],
    replay: Path | None,
    record: Path | None,
    screenshot: Path | None,
    gif: Path | None,
    wav: Path | None,
    scale: int,
    seed: int | None,
    profile: bool,
    coverage: bool,
    lcov: Path | None,
    core: Path | None,
) -> None:
    """Run any .p8, .p8.png or .p8.rom cart without a window. printh() goes to standard output.

    A script lists buttons (left right up down o x) and waits. "down*2 o 30 right+x:10" taps down
    twice, taps O, waits 30 frames, then holds right and X for 10. A tap takes two frames.

    \b
    Examples:
      cartsmith run game.p8 --frames 300 --screenshot title.png --scale 4
      cartsmith run game.p8 --press "30 o down*2 o" --gif battle.gif
      cartsmith run game.p8 --frames 900 --wav title.wav
      cartsmith run game.p8 --press "o right:120" --profile
      cartsmith run game.p8 --record bug.txt
      cartsmith run game.p8 --replay bug.txt --coverage
      cartsmith run game.p8.png --core fake08_libretro.so
    """
    if record:
        if any((press, replay, screenshot, gif, wav, seed, profile, coverage, lcov, core)):
            raise BadInput.of("a recording takes no other option but --frames", key="--record")
        with needs("play", "the preview"):
            from cartsmith.play.preview import show

        read_cart(cart)  # the window would wait for a missing file
        show(cart, frames=frames, record=record)
        return
    script = "\n".join([buttons.read(replay) if replay else "", *press])
    pressed = sum(isinstance(step, int) for step in buttons.steps(script))
    frames = frames or pressed + DEFAULT_FRAMES
    if pressed > frames:
        raise BadInput.of(
            f"the presses take {pressed} frames", key="--frames", hint="raise it or leave it out"
        )
    if gif and frames > (most := MOST_GIF_FRAMES // scale**2):
        raise BadInput.of(f"at scale {scale} a GIF holds {most:,} frames, not {frames:,}", key="--gif")
    if wav and frames > MOST_WAV_FRAMES:
        raise BadInput.of(f"a recording holds {MOST_WAV_FRAMES:,} frames, not {frames:,}", key="--wav")
    if core and (profile or coverage or lcov or seed is not None):
        raise BadInput.of("--profile, --coverage, --lcov and --seed need the built-in console", key="--core")
    if cart.is_dir():
        raise BadInput.of("this is a folder", file=cart, hint="name a cart, such as one in its build folder")
    _refuse_to_replace(screenshot, cart, ".png", b"\x89PNG")
    _refuse_to_replace(gif, cart, ".gif", b"GIF")
    _refuse_to_replace(lcov, cart, ".info", b"SF:")
    if wav and wav.suffix.lower() != ".wav":
        raise BadInput.of("a recording's name ends in .wav", file=wav, key="--wav")
    if wav:
        from cartsmith.sound import Mixer, to_wav

    if core:
        outcome = _on_core(core, cart, script, frames, filming=bool(gif), recording=bool(wav))
    else:
        mixer = Mixer() if wav else None
        lines = Coverage() if coverage or lcov else None
        with warnings.catch_warnings(action="default", category=CartWarning):
            warnings.showwarning = lambda message, *_, **__: click.echo(f"warning: {message}", err=True)
            console = Console(
                cart,
                seed=seed or 0,
                profile=profile,
                coverage=lines,
                on_printh=click.echo,
                on_sound=mixer.obey if mixer else None,
            )
            outcome = _on_console(console, script, frames, mixer, filming=bool(gif))
        if lines and coverage:
            click.echo(lines.report())
        if lines and lcov:
            write_atomically(lcov, lines.lcov().encode())
        if profile:
            _print_profile(console.profile)
    if screenshot and outcome.screens:
        write_atomically(screenshot, film.png(outcome.screens[-1], scale))
    if gif and outcome.screens:
        write_atomically(gif, film.gif(outcome.screens, outcome.frame_rate, scale))
    if wav:
        write_atomically(wav, to_wav(outcome.sound))
    if outcome.failure:
        raise outcome.failure


def _refuse_to_replace(file: Path | None, cart: Path, suffix: str, start: bytes) -> None:
    """Unless it is of the kind that is to be written, by its name or by how it starts."""
    if not (file and file.is_file()):
        return
    if file.resolve() == cart.resolve() or file.name.lower().endswith((".p8", ".p8.png")):
        raise BadInput.of("this would replace a cart", file=file, hint="give it another name")
    with file.open("rb") as old:
        if file.suffix.lower() != suffix and old.read(len(start)) not in (start, b""):
            raise BadInput.of(
                "this would replace another kind of file", file=file, hint="give it another name"
            )


def _on_console(
    console: Console, script: str, frames: int, mixer: "Mixer | None", *, filming: bool
) -> _Outcome:
    screens, sound, failure = [], bytearray(), None
    try:
        for step in chain(buttons.steps(script), repeat(0)):
            if isinstance(step, int) and console.frame == frames:
                break
            console.take(step)
            if not isinstance(step, int):
                continue
            if mixer:
                sound += mixer.mix_frame(console.peek(0, ROM_SIZE), console.frame_rate)
            if console.stopped:
                click.echo(f"the cart stopped in frame {console.frame}", err=True)
                break
            if filming and console.frame < frames:
                screens.append(console.pixels())
    except CartError as crash:
        failure = Failure(f"the cart crashed in frame {console.frame}\n{crash}")
    return _Outcome([*screens, console.pixels()], console.frame_rate, failure, bytes(sound))


def _on_core(core: Path, cart: Path, script: str, frames: int, *, filming: bool, recording: bool) -> _Outcome:
    failure = None
    try:
        run = run_on_core(
            core, cart, press=script, frames=frames, every=filming, timeout=Limits().seconds, sound=recording
        )
    except CoreError as crash:
        run, failure = crash.run, crash
    for line in run.log:
        click.echo(line)
    return _Outcome(run.screens, run.frame_rate, failure, run.sound)


def _print_profile(profile: Profile) -> None:
    functions, busiest = profile.functions, profile.busiest
    total = sum(functions.values())
    click.echo(f"{'instructions':>13}  share  function")
    for name, count in islice(functions.items(), FUNCTIONS_LISTED):
        click.echo(f"{count:13,}  {count / total:5.0%}  {name}")
    if len(functions) > FUNCTIONS_LISTED:
        rest = list(functions.values())[FUNCTIONS_LISTED:]
        click.echo(f"{sum(rest):13,}  {sum(rest) / total:5.0%}  {len(rest)} more")
    click.echo(
        f"busiest frame: {busiest.frame}, with {busiest.instructions:,} instructions and about "
        f"{busiest.draw_cycles:,} cycles of drawing: roughly {busiest.cpu:.0%} of PICO-8's time "
        f"at {busiest.frame_rate} fps"
    )
