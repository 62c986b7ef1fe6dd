// Filling in a form.

const ODDS_AGAIN_MS = 1500;
const WORDING_UNUSED = "Your new wording will not be used. It is only for a moment that becomes a Defining Moment.";
const retries = new WeakMap();

// The button is pinned in reach, and the rest of its form may be out of sight.
function cautionByButton(form, textContent) {
  form.querySelector(".caution")?.remove();
  const caution = Object.assign(document.createElement("p"), { className: "caution", role: "status", textContent });
  if (textContent) form.querySelector(".foot").prepend(caution);
}

async function showOdds(form) {
  const place = form.querySelector("[data-odds]");
  if (!place) return;
  const wanted = ["command", "who", "using", "unaided", "target", "skill", "no-gear", "helper"];
  const query = new URLSearchParams([...new FormData(form)].filter(([name]) => wanted.includes(name)));
  place.dataset.odds = query;
  const response = await fetch(`odds?${query}`).catch(() => null);
  const html = response?.ok && (await response.text().catch(() => ""));
  if (place.dataset.odds !== String(query)) return;
  place.replaceChildren(...(html ? parse(html).body.childNodes : ["No odds for now. Trying again…"]));
  const caution = place.querySelector("[data-caution]");
  cautionByButton(form, caution?.textContent);
  caution?.remove();
  clearTimeout(retries.get(place));
  if (!html) retries.set(place, setTimeout(() => form.isConnected && showOdds(form), ODDS_AGAIN_MS));
}

// At a rebirth, only a moment that is promoted takes new wording. A disabled field is not sent.
function offerWording(form) {
  const choice = form.querySelector("[name=choice]:checked");
  const wording = form.elements.as;
  if (!choice || !wording) return;
  wording.disabled = !choice.value.startsWith("promote=");
  cautionByButton(form, wording.disabled && wording.value.trim() ? WORDING_UNUSED : "");
}

// Typing is kept on "input" alone. "change" also fires when a focused field leaves the page, and
// would then keep a form that has just been stored.
document.addEventListener("input", ({ target }) => {
  if (!target.form) return;
  const excluded = { using: "unaided", unaided: "using" }[target.name];
  if (excluded && target.checked) {
    for (const box of target.form.querySelectorAll(`[name=${excluded}]`)) box.checked = false;
  }
  offerWording(target.form);
  keepTyping(target.form);
});
document.addEventListener("change", async ({ target }) => {
  if (!target.form) return;
  await showOdds(target.form);
  // The target is the last choice, and a move's button may lie over the odds.
  if (target.name === "target") target.form.querySelector("[data-odds]")?.scrollIntoView({ block: "nearest" });
});

// It may lie over the field that is being typed into, too.
document.addEventListener("input", ({ target }) => {
  if (!isTick(target) && target.closest("[name=move]") && !target.closest(".foot")) target.scrollIntoView({ block: "nearest" });
});

// A ruling's form opens below all the tiles, which on a phone may be out of sight.
document.addEventListener("click", ({ target }) => {
  const tile = target.closest(".tiles > details > summary");
  if (tile) requestAnimationFrame(() => tile.nextElementSibling.scrollIntoView({ block: "nearest" }));
});

// Enter moves on. It sends only from the last field, and a throw only once its dice are typed there.
document.addEventListener("keydown", (event) => {
  const { target } = event;
  const form = target.form;
  if (event.key !== "Enter" || event.isComposing || !target.matches("input") || !form?.elements.once) return;
  const isUsable = (each) => each.offsetParent && !each.disabled && !each.closest("details:not([open])");
  const all = [...form.elements].filter((each) => each.matches("input, select, textarea, button") && isUsable(each));
  const later = all.slice(all.indexOf(target) + 1);
  const next = later.find((each) => !isTick(target) || each.name !== target.name);
  const throws = form.querySelector("[data-guard]");
  const last = later.every((each) => each.matches("button"));
  if (last && !throws) return;
  event.preventDefault();
  if (last && target.name === "dice" && target.value.trim()) form.requestSubmit(next);
  else if (!last) next?.focus(); // A second Enter on the button would throw.
  else target.blur();
});
