// Hearing from the server.

const POLL_MS = 1500;
const FIRST_WORD_MS = 3000;
const HEARTBEAT_MS = 20000;
const AWAY = "Out of touch with the table. Trying again…";
const ANOTHER_CAMPAIGN = "Another campaign's ledger has taken the place of yours. Tell the GM. This device keeps its receipt.";
const tabs = new BroadcastChannel("stream");
let stream = null;
let timer = null;
let attempt = 0; // Tells an answer to an abandoned poll from one that is awaited.
let heard = ""; // The version of the latest news, or nothing while out of touch.

function announce(shared) {
  const known = Number(document.querySelector("#rows [data-number]")?.dataset.number);
  const rows = [...shared.querySelectorAll("#rows [data-number]")];
  const news = rows.filter((row) => Number(row.dataset.number) > known).reverse();
  if (!news.length) return;
  byId("news").textContent = news.map((row) => row.querySelector(".throw, .what").textContent).join(" ");
  // A plain answer makes way for newer play. A throw, a refusal, or one with a button, stays above it.
  const answer = document.querySelector("main > #answer");
  if (answer?.matches("[data-thrown], .refused") || answer?.querySelector("button")) answer.classList.add("overtaken");
  else answer?.remove();
}

function receive(news) {
  if (!heard) document.dispatchEvent(new Event("connected"));
  heard = news.version;
  document.dispatchEvent(new CustomEvent("news", { detail: news }));
  warn(news.trouble);
  if (news.trouble || news.version === version || document.querySelector("[data-still]")) return;
  version = news.version;
  const panel = byId("panel");
  if (!panel) {
    if (document.querySelector("[data-region]")) fetchPage("[data-region]");
    return;
  }
  const shared = parse(news.html);
  announce(shared);
  shared.querySelectorAll("[data-region]").forEach(replaceRegion);
  if (news.stamps[panel.dataset.who] !== panel.dataset.stamp) fetchPage("#panel");
}

function warn(text) {
  Object.assign(byId("connection"), { textContent: text ?? "", hidden: !text });
}

function schedule(wait, action) {
  clearTimeout(timer);
  timer = setTimeout(action, wait);
}

function hangUp() {
  stream?.close();
  clearTimeout(timer);
  return ++attempt;
}

// A browser allows six connections to a server, so only the tab that was last looked at has a stream.
function connect() {
  hangUp();
  heard = "";
  if (document.hidden) return;
  tabs.postMessage("taken");
  stream = new EventSource("live");
  // A stream that stays silent is held back by a proxy.
  schedule(FIRST_WORD_MS, poll);
  stream.addEventListener("heartbeat", () => schedule(HEARTBEAT_MS, poll));
  stream.onmessage = ({ data }) => {
    schedule(HEARTBEAT_MS, poll);
    receive(JSON.parse(data));
  };
  stream.onerror = () => {
    heard = "";
    poll(true);
  };
}

async function poll(thenStream = false) {
  const own = hangUp();
  const asked = new URLSearchParams({ version: version && heard });
  const answer = await fetch(`news?${asked}`, { signal: AbortSignal.timeout(HEARTBEAT_MS) }).catch(() => null);
  const news = answer?.status === 200 && (await answer.json().catch(() => null));
  if (own !== attempt) return;
  const inTouch = news || answer?.status === 204;
  if (news) receive(news);
  if (!inTouch) {
    heard = "";
    // A tunnel that has lost its server may answer 404 too.
    const ours = answer?.headers.get("Content-Security-Policy")?.includes("connect-src 'self'");
    if (ours && answer.headers.has("Another-Campaign")) warn(ANOTHER_CAMPAIGN);
    else warn(ours && answer.status === 404 ? "This link was replaced. Ask the GM for your new one." : AWAY);
  }
  schedule(POLL_MS, inTouch && thenStream ? connect : () => poll(thenStream));
}

tabs.onmessage = () => {
  if (!document.hidden) poll();
};
document.addEventListener("visibilitychange", connect);
window.addEventListener("online", connect);
window.addEventListener("pagehide", hangUp);
window.addEventListener("pageshow", connect);
