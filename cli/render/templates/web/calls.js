// The GM's calls to this player.

document.addEventListener("news", ({ detail }) => {
  const place = byId("call");
  if (!place || !detail.calls) return;
  const links = detail.calls
    .filter(([player]) => player === place.dataset.player)
    .map(([, who, textContent]) =>
      Object.assign(document.createElement("a"), { className: "banner", href: `./?who=${who}#moves`, textContent }),
    );
  const html = (all) => [...all].map((link) => link.outerHTML).join("");
  if (html(links) !== html(place.children)) place.replaceChildren(...links);
});
