// The audit page's one verdict: the server's, unless this device knows worse. Only it can give green.

const NEW_WATCH_MS = 12 * 60 * 60 * 1000;
const isNewWatch = (held) => held?.first > 1 && Date.now() - new Date(held.since) < NEW_WATCH_MS;
const isSafari = navigator.vendor.startsWith("Apple");

const ALARMED = {
  level: "bad",
  title: "The ledger is not as this device saw it",
  step: "Do as the alarm below says. Then save a backup, as proof of how the ledger stands now. Keep any older backup too: it may hold what was there before.",
};
const FAILING = { level: "bad", title: "The ledger fails its audit", step: "Load this page again to see why." };
const MISSING = {
  level: "warn",
  title: "Play that this device saw is missing or changed",
  step: `Post the old receipt below to your group's chat, and decide together before you play on. ${REMEDY}`,
};
const OUT_OF_TOUCH = { level: "sound", title: "This device cannot check just now", step: "It keeps its receipt, and checks when the table is back." };
const IF_OLDER = "If it was in your chat before this device began to watch, the play that it covers is unchanged since then.";
const UNDATED = {
  level: "sound",
  title: "Your receipt matches, but how old is it?",
  step: `${IF_OLDER} One copied from this page proves nothing yet.`,
};

// The latest event that a pasted receipt covers, of those that this page cannot have given it.
function olderReach(served, held) {
  const numbers = (served.matched ?? "").split(" ").map(Number);
  return Math.max(0, ...numbers.filter((each) => each < held.first));
}

// The server cannot tell a mistyped receipt from one that this device saw for itself.
function withOwnReceipts(served, findings) {
  const unmatched = served.unmatched.split(" ").filter(Boolean);
  const isFrom = (some) => (receipt) => some.some((each) => [evidenceOf(each), each.receipt].includes(receipt));
  if (unmatched.some(isFrom(findings.filter(isLoss)))) {
    return { ...served, step: `This device saw that receipt itself, so it is not mistyped. ${MISSING.step}` };
  }
  if (unmatched.length && unmatched.every(isFrom(findings.filter((each) => each.agreed)))) {
    return { ...served, level: "warn", step: "It is from before the change that your group agreed to. Post this newer receipt to your group's chat." };
  }
  return served;
}

// All that is wrong, gravest first. The answer to a paste comes before a loss that is already known.
function troubles(served, findings) {
  const isFirst = served.level === "bad" || (served.level === "warn" && byId("verdict"));
  return [
    findings.some((each) => each.alarm && !each.dismissed) && ALARMED,
    witness.failing && served.level !== "bad" && FAILING,
    isFirst && served,
    findings.some((each) => isLoss(each) && each.dismissed) && MISSING,
    !isFirst && served.level === "warn" && served,
  ].filter(Boolean);
}

function calmVerdict(served, held, findings) {
  if (!held) return served;
  if (!byId("connection").hidden) return OUT_OF_TOUCH;
  if (!witness.current) return { ...served, title: "Checking against what this device saw…" };
  if (findings.some((each) => !each.dismissed)) return { ...served, level: "warn", title: "The ledger passes, but read the notice below" };
  if (findings.some(isUnsettled)) return { ...served, title: "Nothing more has changed since the alarm that you dismissed" };
  if ("matched" in served) {
    if (!isNewWatch(held)) return { ...served, level: "good" };
    return olderReach(served, held) ? { ...served, level: "good", step: `${IF_OLDER} ${served.step}` } : UNDATED;
  }
  if (isNewWatch(held)) return { ...served, title: "The ledger passes, but this device has only just begun to watch" };
  const except = findings.some((each) => each.agreed && !each.back) ? ", apart from what your group agreed to" : "";
  return { ...served, level: "good", title: `All is as this device saw it${except}` };
}

function watchText(held, served) {
  if (!held) return "This browser lets the page store nothing, so it cannot watch the ledger for changes.";
  if (!held.since) return "This device has not yet seen the ledger.";
  const since = `This device has watched the ledger since ${timeText(held.since)}. It last saw @${parseInt(held.tip)}.`;
  if (!isNewWatch(held)) return since;
  const reach = olderReach(served, held);
  const unseen = `${reach ? `after @${reach} and ` : ""}up to @${held.first}`;
  const before = `It cannot tell whether play ${unseen} was changed before that: check a receipt that was already in your chat.`;
  if (!isSafari) return `${since} ${before}`;
  return `${since} ${before} If you have been here before, this device has forgotten, as Safari does after seven days of use without a visit.`;
}

function showVerdict() {
  const section = byId("standing");
  if (!section) return;
  verdictWatcher.observe(byId("opening"), { childList: true });
  verdictWatcher.observe(byId("connection"), { attributes: true });
  const held = witness.read();
  const findings = witness.findings();
  const served = withOwnReceipts({ ...section.dataset }, findings);
  const [gravest, ...others] = troubles(served, findings);
  const { level, title, step } = gravest ?? calmVerdict(served, held, findings);
  section.className = level;
  byId("standing-title").textContent = title;
  section.querySelector(".step").textContent = step;
  Object.assign(byId("also"), { hidden: !others.length, textContent: others.map((each) => `Also: ${each.title}.`).join(" ") });
  byId("watching").textContent = watchText(held, served);
  const loss = findings.find(isLoss);
  showReceipt(byId("lost"), loss && evidenceOf(loss));
  showReceipt(byId("held"), held?.receipt);
  byId("held").querySelector("span").textContent = loss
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
