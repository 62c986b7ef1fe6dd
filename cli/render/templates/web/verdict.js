// The audit page's one verdict: the server's, unless this device knows worse. Only it can give green.

const NEW_WATCH_MS = 12 * 60 * 60 * 1000;
const isNewWatch = (held) => held?.first > 1 && Date.now() - new Date(held.since) < NEW_WATCH_MS;

function deviceVerdict(served, held) {
  const findings = witness.findings();
  const standing = findings.filter((each) => !each.dismissed);
  const alarms = standing.filter((each) => each.alarm);
  if (alarms.length) {
    const step = alarms.some((each) => each.receipt)
      ? "Tell the table, and post the old receipt below to your group's chat. Save a backup now."
      : "Tell the table what it says below. Save a backup now.";
    return { level: "bad", title: "The ledger is not as this device saw it", step };
  }
  if (served.level === "bad") return served;
  if (witness.failing) return { level: "bad", title: "The ledger fails its audit", step: "Load this page again to see why." };
  if (served.level === "warn" || !held) return served;
  if (!byId("connection").hidden) return { level: "sound", title: "This device cannot check just now", step: "It keeps its receipt, and checks when the table is back." };
  if (!witness.current) return { ...served, title: "Checking against what this device saw…" };
  if (standing.length) return { level: "warn", title: "The ledger passes, but read the notice below", step: served.step };
  if (findings.some((each) => each.alarm && !each.back)) return { ...served, title: "Nothing more has changed since the alarm that you dismissed" };
  if (isNewWatch(held)) return { ...served, title: "The ledger passes, but this device has only just begun to watch" };
  return { ...served, level: "good", title: "All is as this device saw it" };
}

function watchText(held) {
  if (!held) return "This browser lets the page store nothing, so it cannot watch the ledger for changes.";
  if (!held.since) return "This device has not yet seen the ledger.";
  const since = `This device has watched the ledger since ${timeText(held.since)}. It last saw @${parseInt(held.tip)}.`;
  if (!isNewWatch(held)) return since;
  const before = `It cannot tell whether play up to @${held.first} was changed before that: check an older receipt from your chat.`;
  return `${since} ${before} If you have been here before, it has forgotten, as Safari does after seven days of use without a visit.`;
}

function showVerdict() {
  const section = byId("standing");
  if (!section) return;
  verdictWatcher.observe(byId("opening"), { childList: true });
  verdictWatcher.observe(byId("connection"), { attributes: true });
  const held = witness.read();
  const { level, title, step } = deviceVerdict({ ...section.dataset }, held);
  section.className = level;
  byId("standing-title").textContent = title;
  section.querySelector(".step").textContent = step;
  byId("watching").textContent = watchText(held);
  byId("held").hidden = !held?.receipt;
  const code = byId("held").querySelector("code");
  if (code.textContent === held?.receipt) return;
  code.textContent = held?.receipt;
  byId("held").querySelector("button").textContent = "Copy";
}

const verdictWatcher = new MutationObserver(showVerdict);
document.addEventListener("witnessed", showVerdict);
// Other pages stay as they were while the ledger cannot be read. This one must say why.
document.addEventListener("news", ({ detail }) => {
  if (!detail.trouble || !byId("standing") || version === detail.version) return;
  version = detail.version;
  fetchPage("[data-region]");
});
showVerdict();
