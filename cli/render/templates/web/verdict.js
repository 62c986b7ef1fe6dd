// The audit page's one verdict: the server's, unless this device knows worse. Only it can give green.

const NEW_WATCH_MS = 12 * 60 * 60 * 1000;
const isNewWatch = (held) => held?.first > 1 && Date.now() - new Date(held.since) < NEW_WATCH_MS;
const isSafari = navigator.vendor.startsWith("Apple");
const BRING_IT_BACK = "The GM can bring the play back from a backup that was saved earlier, with “moth restore” or a merge.";

// Dismissing an alarm does not bring back what it was about.
const stillLost = () => witness.findings().filter((each) => each.lost && !each.back);
const lostReceipts = () => stillLost().map((each) => each.receipt).filter(Boolean);

function lossVerdict(level) {
  const tell = lostReceipts().length ? "Post the receipt that this device held, below, to your group's chat." : "Tell your group.";
  return { level, title: "What this device saw is still not back", step: `${tell} ${BRING_IT_BACK}` };
}

function deviceVerdict(served, held) {
  const findings = witness.findings();
  const standing = findings.filter((each) => !each.dismissed);
  const alarms = standing.filter((each) => each.alarm);
  if (alarms.length) {
    const step = alarms.some((each) => each.receipt)
      ? "Post the old receipt below to your group's chat. Save a backup now."
      : "Tell your group what it says below. Save a backup now.";
    return { level: "bad", title: "The ledger is not as this device saw it", step };
  }
  if (lostReceipts().some((each) => served.unmatched.split(" ").includes(each))) {
    const { step } = lossVerdict("bad");
    return { ...served, step: `This device saw that receipt itself, so it is not mistyped. ${step}` };
  }
  if (served.level === "bad") return served;
  if (witness.failing) return { level: "bad", title: "The ledger fails its audit", step: "Load this page again to see why." };
  if (stillLost().length) return lossVerdict("warn");
  if (served.level === "warn" || !held) return served;
  if (!byId("connection").hidden) return { level: "sound", title: "This device cannot check just now", step: "It keeps its receipt, and checks when the table is back." };
  if (!witness.current) return { ...served, title: "Checking against what this device saw…" };
  if (standing.length) return { level: "warn", title: "The ledger passes, but read the notice below", step: served.step };
  if (findings.some((each) => each.alarm && !each.back)) return { ...served, title: "Nothing more has changed since the alarm that you dismissed" };
  if ("matched" in served) return { ...served, level: "good" };
  if (isNewWatch(held)) return { ...served, title: "The ledger passes, but this device has only just begun to watch" };
  return { ...served, level: "good", title: "All is as this device saw it" };
}

function watchText(held, served) {
  if (!held) return "This browser lets the page store nothing, so it cannot watch the ledger for changes.";
  if (!held.since) return "This device has not yet seen the ledger.";
  const since = `This device has watched the ledger since ${timeText(held.since)}. It last saw @${parseInt(held.tip)}.`;
  if (!isNewWatch(held)) return since;
  if ("matched" in served) return `${since} Play up to the receipt that you pasted is unchanged.`;
  const before = `It cannot tell whether play up to @${held.first} was changed before that: check an older receipt from your chat.`;
  if (!isSafari) return `${since} ${before}`;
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
  byId("watching").textContent = watchText(held, section.dataset);
  showReceipt(byId("lost"), lostReceipts()[0]);
  showReceipt(byId("held"), held?.receipt);
  byId("held").querySelector("span").textContent = stillLost().length
    ? "The changed ledger's receipt. Use it only if your group has agreed to the change."
    : "This device's latest receipt";
}

function showReceipt(place, receipt = "") {
  place.hidden = !receipt;
  const code = place.querySelector("code");
  if (code.textContent === receipt) return;
  code.textContent = receipt;
  place.querySelector("button").textContent = "Copy";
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
