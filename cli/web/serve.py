import io
import re
from collections.abc import Iterator
from typing import Annotated

import typer

from cli.render.lines import Line
from cli.terminal import options, output
from cli.terminal.invocation import Invocation
from cli.terminal.options import flag, valued
from ledger.errors import Refusal

PORT = 6616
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
    from cli.web import server
    from cli.web.links import Links
    from cli.web.site import Site
    from ledger.merging.conflict_copies import conflict_copies

    options.within("port", port, 0, 65535)
    if host is not None and not (share and re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9.-]*", host)):
        raise typer.BadParameter("--host needs --share, and a plain name or IPv4 address.")
    table = call.history().table
    name = host or next(iter(server.network_addresses() if share else [server.LOOPBACK]), None)
    if name is None:
        raise Refusal("This machine is on no network.", "Join one, or leave --share out.")
    with server.listen(port, share) as listener:
        links = Links(table, call.author, new_links)
        links.invite_party(table)
        for player in players or ():
            links.invite(player)
        site = Site(call.campaign, links, f"http://{name}:{listener.getsockname()[1]}")
        gm = site.url(links.gm)
        urls = {player: site.url(secret) for player, secret in links.players.items()}
        beside = [str(each) for each in conflict_copies(call.path)]

        def ready() -> None:
            if call.json:
                output.say_json(
                    {"gm": gm, "players": urls, "conflict_copies": beside}, indent=False
                )
            else:
                output.say(_invitation(table.title, [("The GM", gm), *urls.items()], share))
                output.say(conflict_copy_lines(beside, call.console.to_paste))
            output.say([Line(UNENCRYPTED, "warn", 1)] * share, error=True)

        server.run(site, listener, [name, *server.own_names(share)], ready)


def _invitation(title: str, urls: list[tuple[str, str]], share: bool) -> Iterator[Line | str]:
    import segno

    for name, url in urls if output.shows_blocks() else ():
        drawn = io.StringIO()
        segno.make(url).terminal(drawn, border=2, compact=True)
        yield from (Line(name, "title"), drawn.getvalue())
    yield Line(f"{title} is open. Each link is a secret: give it only to its owner.", "title")
    yield from (f"  {name}: {url}" for name, url in urls)
    if not share:
        yield "Only this machine can open them. For phones, start again with --share."
    yield Line("The GM's page adds players and replaces links. Ctrl-C closes the table.", "dim")
