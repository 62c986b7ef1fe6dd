// This browser as a witness. It holds the tip that it last saw and its last receipt, and lets go
// of either only for an answer that was checked against it.

const RETRY_WITNESS_MS = 10000;
const SECOND_LOOK_MS = 1000;
const MOST_LOST = 10;
const WITNESS_KEY = "witness ";
// Dismissing an alarm does not end it. What it was about comes back, or the group agrees to go on.
const isUnsettled = (finding) => Boolean(finding.alarm) && !finding.back && !finding.agreed;
const isLoss = (finding) => isUnsettled(finding) && Boolean(finding.lost);

const witness = {
  key: WITNESS_KEY + byId("witness").dataset.campaign,
  failing: false,
  current: false, // Has what it holds been checked against the ledger that this page shows?
  version: null,
  unsaved: [], // With storage off or full, a finding lasts as long as the page.

  read(key = this.key) {
    try {
      return { tip: "", trail: "", receipt: "", findings: [], upsets: [], ...JSON.parse(localStorage.getItem(key)) };
    } catch {
      return null;
    }
  },

  findings() {
    return [...(this.read()?.findings ?? []), ...this.unsaved];
  },

  change(edit) {
    const held = this.read();
    edit(held);
    localStorage.setItem(this.key, JSON.stringify(held));
    this.show();
  },

  show: () => document.dispatchEvent(new Event("witnessed")),

  changeFindings(edit) {
    try {
      this.change((held) => (held.findings = edit(held.findings)));
    } catch {
      this.unsaved = edit(this.unsaved);
      this.show();
    }
  },

  // A finding that the browser has made by itself. It takes the place of one `about` the same,
  // unless the group has agreed to that.
  raise(finding) {
    const dated = { ...finding, found: new Date().toISOString() };
    const stays = (each) => !finding.about || each.about !== finding.about || each.agreed;
    this.changeFindings((all) => [...all.filter(stays), dated]);
    window.scrollTo(0, 0);
  },

  question(held, route) {
    const { tip, receipt, trail, adopted = "", counts } = held;
    if (route === "witness") return String(new URLSearchParams({ tip, receipt }));
    const lost = held.findings.filter(isLoss).slice(-MOST_LOST).map((each) => each.lost);
    return String(new URLSearchParams({ tip, receipt, trail, adopted, lost: lost.join(" "), ...counts }));
  },

  // Whether there is nothing more to ask. A ledger that cannot be read throws.
  async ask(route) {
    const question = this.question(this.read(), route);
    const response = await fetch(`${route}?${question}`);
    if (!response.ok) throw new Error(response.statusText);
    const answer = await response.json();
    if ("wait" in answer) {
      await new Promise((resolve) => setTimeout(resolve, answer.wait * 1000));
      return false;
    }
    this.failing = answer.failing ?? this.failing;
    // Another tab, or a glance during an audit, may have moved on meanwhile.
    if (this.question(this.read(), route) !== question) return false;
    this.current = Boolean(answer.tip);
    if (answer.tip && !answer.finding) this.unsaved = this.unsaved.filter((each) => !each.lost);
    try {
      this.change((held) => this.take(answer, held));
      document.dispatchEvent(new Event("glanced"));
      // A file that is put back at once can pass between two of the server's looks, unannounced.
      if (answer.finding?.alarm) setTimeout(glance, SECOND_LOOK_MS);
    } catch {
      this.takeUnsaved(answer);
    }
    if (answer.finding?.alarm) window.scrollTo(0, 0);
    return true;
  },

  // With storage full it cannot move on, so the same finding comes with every answer.
  takeUnsaved({ finding }) {
    this.current = false;
    if (finding && !this.unsaved.some((each) => each.title === finding.title)) {
      this.unsaved.push(this.record(finding, this.read()));
    }
    this.show();
  },

  record(finding, { tip, receipt, checked }) {
    return { ...finding, lost: finding.alarm ? tip : "", receipt, seen: checked, found: new Date().toISOString() };
  },

  take(answer, held) {
    const now = new Date().toISOString();
    const { finding, tip, trail, back = [] } = answer;
    const notices = answer.notices ?? [];
    if (tip && !held.since) {
      notices.push(...this.beginning(answer));
      Object.assign(held, { since: now, first: parseInt(tip) });
    }
    for (const each of held.findings) if (back.includes(each.lost)) each.back = each.dismissed = true;
    if (finding) held.findings.push(this.record(finding, held));
    held.findings.push(...notices.map((each) => ({ ...each, found: now })));
    // A version known only from its alarm is no loss when it goes. One that came back would be.
    if (finding?.alarm) held.adopted = back.length ? "" : tip;
    if ("unchanged" in answer) held.upsets.push({ unchanged: answer.unchanged, head: parseInt(tip) });
    if (tip) Object.assign(held, { tip, trail, checked: now, title: document.querySelector(".campaign").textContent });
    held.counts = answer.counts ?? held.counts;
    held.receipt = answer.receipt ?? (finding?.alarm || back.length ? "" : held.receipt);
  },

  // What to say of a watch that begins where one might have been going on.
  beginning({ afresh }) {
    const others = Object.keys(localStorage).filter((key) => key.startsWith(WITNESS_KEY) && key !== this.key);
    const watched = others.map((key) => this.read(key)).filter((each) => each?.checked);
    const [other] = watched.sort((a, b) => b.checked.localeCompare(a.checked));
    if (other) {
      const name = other.title ? `“${other.title}”` : "a campaign";
      const lines = [
        `At this address, this device watched ${name} up to @${parseInt(other.tip)}. This is a different ledger, of which it knows nothing yet.`,
        "If you did not expect a new campaign, tell your group.",
      ];
      return [{ title: "This is another campaign", lines, receipt: other.receipt, seen: other.checked }];
    }
    const lines = ["You have played before, but this browser is new or has forgotten. On the Audit page, check a receipt from your chat."];
    return afresh ? [{ title: "This device has started afresh", lines }] : [];
  },

  // One question at a time by each route, and one more if the ledger has changed meanwhile.
  asker(route, then) {
    let busy = false;
    let due = false;
    let retry = null;
    const run = async () => {
      due = true;
      if (busy || !this.read()) return;
      busy = true;
      clearTimeout(retry);
      try {
        while (due) {
          due = false;
          if (await this.ask(route)) then?.();
          else due = true;
        }
        // A repair may change nothing that the server would announce.
        if (!then && this.failing) retry = setTimeout(run, RETRY_WITNESS_MS);
      } catch {
        this.current = false;
        this.show();
        retry = setTimeout(run, RETRY_WITNESS_MS);
      }
      busy = false;
    };
    return run;
  },
};

const renewReceipt = witness.asker("receipt");
const glance = witness.asker("witness", renewReceipt);
document.addEventListener("connected", glance);
document.addEventListener("news", ({ detail }) => {
  if (detail.version !== witness.version) glance();
  witness.version = detail.version;
});
document.addEventListener("shown", witness.show);
window.addEventListener("storage", witness.show);
glance();
