// Hearing from the server.

let stream = null;

function announce(shared) {
  const known = Number(document.querySelector("#rows [data-number]")?.dataset.number);
  const rows = [...shared.querySelectorAll("#rows [data-number]")];
  const news = rows.filter((row) => Number(row.dataset.number) > known).reverse();
  if (news.length) byId("news").textContent = news.map((row) => row.querySelector(".what").textContent).join(" ");
}

function receive(message) {
  const news = JSON.parse(message.data);
  document.dispatchEvent(new CustomEvent("news", { detail: news }));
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
  own.onopen = () => document.dispatchEvent(new Event("connected"));
  own.onmessage = receive;
  own.onerror = async () => {
    if (own.readyState !== EventSource.CLOSED) return warn("Out of touch with the table. Trying again…");
    const answer = await fetch("table.js").catch(() => null);
    if (answer?.status === 404) warn("This link was replaced. Ask the GM for your new one.");
    else setTimeout(connect, 1000);
  };
}

if (document.querySelector("[data-region]") && !document.querySelector("[data-still]")) {
  document.addEventListener("visibilitychange", connect);
  window.addEventListener("online", connect);
  connect();
}
