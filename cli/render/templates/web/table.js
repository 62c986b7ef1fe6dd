// Keeps a page up to date. Every form works without this script.
"use strict";

const byId = (id) => document.getElementById(id);
const parse = (html) => new DOMParser().parseFromString(html, "text/html");
let version = document.body.dataset.version;
let stream = null;
let fetching = false;
let fetchAgain = false;

const edited = (input) => input.checked !== input.defaultChecked || input.value !== input.defaultValue;
const kept = (form) => form.hasAttribute("data-kept");
const begun = (form) => form.id && (kept(form) || [...form.querySelectorAll("input[id]")].some(edited));

// An update must not cost anyone what they were typing, or their place on the page.
function replaceRegion(fresh) {
  const old = byId(fresh.id);
  if (!old || (fresh.dataset.stamp && fresh.dataset.stamp === old.dataset.stamp)) return;
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  const caret = focused && [focused.selectionStart, focused.selectionEnd];
  const opened = [...old.querySelectorAll("details[open][id]")];
  old.replaceWith(fresh);
  [...old.querySelectorAll("form")].filter(begun).forEach((form) => carryOver(form, fresh));
  for (const details of opened) byId(details.id)?.setAttribute("open", "");
  const twin = focused?.id && byId(focused.id);
  if (twin) {
    twin.focus({ preventScroll: true });
    if (Number.isInteger(caret[0])) twin.setSelectionRange(...caret);
  }
  fresh.querySelectorAll("form").forEach(showOdds);
  if (fresh.id === "panel") document.querySelector("#answer:not(.refused)")?.remove();
}

// A begun form keeps its old stamp, so that the server still refuses it if it has gone stale.
function carryOver(form, region) {
  const twin = byId(form.id);
  if (!twin) return region.append(form.closest("details") ?? form);
  let stamp = form.elements.stamp.value;
  for (const input of form.querySelectorAll("input[id]")) {
    if (!kept(form) && !edited(input)) continue;
    const same = byId(input.id);
    if (same) Object.assign(same, { value: input.value, checked: input.checked });
    else if (input.type === "text" ? input.value : input.checked) stamp = "";
  }
  twin.elements.stamp.value = stamp;
  twin.toggleAttribute("data-kept", kept(form));
  if (form.hasAttribute("data-sent")) {
    twin.elements.once.value = form.elements.once.value;
    twin.toggleAttribute("data-sent", true);
  }
}

async function fetchPage(selector) {
  if (fetching) {
    fetchAgain = true;
    return;
  }
  fetching = true;
  try {
    const response = await fetch(location.href);
    if (response.ok) parse(await response.text()).querySelectorAll(selector).forEach(replaceRegion);
  } catch {
    version = ""; // The next message will try again.
  }
  fetching = false;
  if (fetchAgain) {
    fetchAgain = false;
    fetchPage(selector);
  }
}

function announce(shared) {
  const known = Number(document.querySelector("#rows [data-number]")?.dataset.number);
  const rows = [...shared.querySelectorAll("#rows [data-number]")];
  const news = rows.filter((row) => Number(row.dataset.number) > known).reverse();
  if (news.length) byId("news").textContent = news.map((row) => row.querySelector(".what").textContent).join(" ");
}

function receive(message) {
  const news = JSON.parse(message.data);
  warn(news.trouble);
  showCalls(news.calls ?? []);
  if (news.trouble || news.version === version) return;
  version = news.version;
  const panel = byId("panel");
  if (!panel) return fetchPage("[data-region]");
  const shared = parse(news.html);
  announce(shared);
  shared.querySelectorAll("[data-region]").forEach(replaceRegion);
  if (news.stamps[panel.dataset.who] !== panel.dataset.stamp) fetchPage("#panel");
}

function showCalls(calls) {
  const place = byId("call");
  const textContent = calls.filter(([player]) => player === place?.dataset.player).map(([, text]) => text).join(" ");
  if (place && place.textContent !== textContent) Object.assign(place, { textContent, hidden: !textContent });
}

function warn(text) {
  Object.assign(byId("connection"), { textContent: text ?? "", hidden: !text });
}

// A browser allows few connections to one server, so a hidden page gives its own up.
function connect() {
  stream?.close();
  if (document.hidden) return;
  const own = (stream = new EventSource("live"));
  own.onmessage = receive;
  own.onerror = async () => {
    if (own.readyState !== EventSource.CLOSED) return warn("Out of touch with the table. Trying again…");
    const answer = await fetch("table.js").catch(() => null);
    if (answer?.status === 404) warn("This link was replaced. Ask the GM for your new one.");
    else setTimeout(connect, 1000);
  };
}

async function showOdds(form) {
  const place = form.querySelector("[data-odds]");
  if (!place) return;
  const wanted = ["command", "who", "using", "unaided", "target", "skill", "no-gear"];
  const query = new URLSearchParams([...new FormData(form)].filter(([name]) => wanted.includes(name)));
  place.dataset.odds = query;
  const response = await fetch(`odds?${query}`).catch(() => null);
  const html = response?.ok ? await response.text() : "";
  if (place.dataset.odds === String(query)) place.replaceChildren(...parse(html).body.childNodes);
}

const address = new URL(location.href);
address.searchParams.delete("said");
history.replaceState(null, "", address);
byId("answer")?.focus();
document.addEventListener("change", ({ target }) => {
  if (!target.form) return;
  const excluded = { using: "unaided", unaided: "using" }[target.name];
  if (excluded && target.checked) {
    for (const box of target.form.querySelectorAll(`[name=${excluded}]`)) box.checked = false;
  }
  showOdds(target.form);
});
document.addEventListener("submit", ({ target }) => Object.assign(target.dataset, { kept: "", sent: "" }));
document.querySelectorAll("form").forEach(showOdds);
if (document.querySelector("[data-region]") && !document.querySelector("[data-still]")) {
  document.addEventListener("visibilitychange", connect);
  window.addEventListener("online", connect);
  connect();
}
