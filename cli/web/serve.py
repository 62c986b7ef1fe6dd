"""`moth serve`: its flags, and the links that it prints."""

import io
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from cli.render.lines import Line
from cli.terminal import options, output
from cli.terminal.invocation import Invocation
from cli.terminal.options import flag, valued

PORT = 6616
LOCAL = (
    "Only this machine can open these links, so they have no QR codes. For phones, start again "
    "with --share, or with --url."
)
UNENCRYPTED = (
    "Shared without encryption: anyone who can watch this network can read the links and use "
    "them. This is meant for a home network. Do not open the port to the internet."
)


def serve(
    call: Invocation,
    port: Annotated[int, valued("--port", "N", f"Default: {PORT}. 0 takes any free one.")] = PORT,
    share: Annotated[
        bool, flag("--share", "Listen on the home network too, without encryption.")
    ] = False,
    host: Annotated[
        str | None, valued("--host", "NAME", "With --share: this machine's name in the links.")
    ] = None,
    url: Annotated[
        str | None, valued("--url", "URL", "The address of a proxy or tunnel that leads here.")
    ] = None,
    players: Annotated[
        list[str] | None,
        valued("--player", "WHO", "A link for someone with no character yet. Repeat for more."),
    ] = None,
    new_links: Annotated[bool, flag("--new-links", "Replace every link.")] = False,
) -> None:
    """Open the web table, with one secret link for the GM and one for each player.

    The links stay the same from one evening to the next. They are kept in $MOTH_HOME, else in
    your configuration folder, and never in the ledger.
    """
    from cli.render.conflict_copies import conflict_copy_lines
    from cli.web import addresses, server
    from cli.web.links import Links
    from cli.web.site import Site
    from ledger.merging.conflict_copies import conflict_copies

    call = call.as_gm()
    options.within("port", port, 0, 65535)
    if host is not None and not (share and addresses.PLAIN_HOST.fullmatch(host)):
        raise typer.BadParameter("--host needs --share, and a plain name or IPv4 address.")
    options.at_most_one(share=share, url=url is not None)
    public = None if url is None else addresses.proxied(url)
    table = call.history().table
    name = host or (addresses.home_address() if share else addresses.LOOPBACK)
    with server.listen(port, share) as listener:
        links = Links(table, call.author)
        links.invite_party(table)
        for player in players or ():
            links.invite(player)
        if new_links:  # Only now, since an invitation may be refused.
            links = Links(table, call.author, renew=True)
        local = f"http://{name}:{listener.getsockname()[1]}"
        site = Site(call.campaign, links, public.address if public else local)
        site.on_loss = partial(_warn_of_loss, call.path)
        gm = site.url(links.gm)
        urls = {player: site.url(secret) for player, secret in links.players.items()}
        copies = [str(each) for each in conflict_copies(call.path)]

        for_phones = not addresses.is_loopback(site.address)
        advice = [] if for_phones else [Line(LOCAL, "warn", 1)]
        if public:
            advice.append(Line(f"Point your proxy or tunnel at {local}"))
        unencrypted = share or bool(public and public.origin.startswith("http:"))

        def ready() -> None:
            if call.json:
                output.say_json(
                    {"gm": gm, "players": urls, "conflict_copies": copies, "listening": local},
                    indent=False,
                )
            else:
                everyone = [("The GM", gm), *urls.items()]
                if for_phones and output.shows_blocks():
                    output.say(_qr_codes(everyone))
                output.say(_invitation(table.title, everyone, advice))
                output.say(conflict_copy_lines(copies, call.console.to_paste))
            if unencrypted:
                output.say([Line(UNENCRYPTED, "warn", 1)], error=True)

        reach = addresses.Reach([name, *addresses.own_names(share)], public)
        server.run(site, listener, reach, ready)


def _warn_of_loss(path: Path, seen: int, head: int) -> None:
    said = (
        f"{path.name} has been replaced by another copy, which ends at @{head}. "
        f"It lacks play that this table had, at or before the old @{seen}."
    )
    step = (
        "The table plays on from that copy. To get the play back, find a copy that has it, "
        "as in your sync tool's older versions, and run `moth merge FILE`."
    )
    output.say([Line(said, "bad"), Line(step, "warn")], error=True)


def _qr_codes(urls: list[tuple[str, str]]) -> Iterator[Line | str]:
    import segno

    for name, url in urls:
        qr_code = io.StringIO()
        segno.make(url).terminal(qr_code, border=2, compact=True)
        yield Line(name, "title")
        yield qr_code.getvalue()


def _invitation(
    title: str, urls: list[tuple[str, str]], advice: list[Line]
) -> Iterator[Line | str]:
    yield Line(f"{title} is open. Each link is a secret: give it only to its owner.", "title")
    yield from (f"  {name}: {url}" for name, url in urls)
    yield from advice
    yield Line("The GM's page adds players and replaces links. Ctrl-C closes the table.", "dim")
