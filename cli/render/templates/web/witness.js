// This browser as a witness. It holds the tip that it last saw and its last receipt, and lets go
// of either only for an answer that was checked against it.

const RETRY_WITNESS_MS = 10000;
const witness = {
  key: `witness ${byId("witness").dataset.campaign}`,
  failing: false,
  version: null,

  read() {
    try {
      return { tip: "", receipt: "", findings: [], ...JSON.parse(localStorage.getItem(this.key)) };
    } catch {
      return null;
    }
  },

  change(edit) {
    const held = this.read();
    edit(held);
    localStorage.setItem(this.key, JSON.stringify(held));
    this.show();
  },

  // A finding that the browser has made by itself.
  raise(finding) {
    const dated = { ...finding, found: new Date().toISOString() };
    try {
      this.change((held) => held.findings.push(dated));
    } catch {
      const card = this.card(dated); // Storage is off or full, so it lasts as long as the page.
      card.querySelector(".dismiss").onclick = () => card.remove();
      byId("findings").append(card);
    }
    byId("witness").scrollIntoView();
  },

  // Whether there is nothing more to ask. A ledger that cannot be read throws.
  async ask(route) {
    const { tip, receipt } = this.read();
    const response = await fetch(`${route}?${new URLSearchParams({ tip, receipt })}`);
    if (!response.ok) throw new Error(response.statusText);
    const answer = await response.json();
    if ("wait" in answer) {
      await new Promise((resolve) => setTimeout(resolve, answer.wait * 1000));
      return false;
    }
    this.failing = answer.failing ?? this.failing;
    // Another tab, or a glance during an audit, may have moved on meanwhile.
    const held = this.read();
    if (held.receipt !== receipt || held.tip !== tip) return false;
    this.change((held) => {
      const now = new Date().toISOString();
      if (answer.finding) held.findings.push({ ...answer.finding, receipt, seen: held.checked, found: now });
      if (answer.tip) Object.assign(held, { tip: answer.tip, checked: now, since: held.since ?? now });
      held.receipt = answer.receipt ?? (answer.finding?.alarm ? "" : receipt);
    });
    if (answer.finding?.alarm) byId("witness").scrollIntoView();
    return true;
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
        retry = setTimeout(run, RETRY_WITNESS_MS);
      }
      busy = false;
    };
    return run;
  },

  show() {
    const held = this.read();
    const cards = (dismissed) => (held?.findings ?? []).filter((each) => !each.dismissed !== dismissed);
    this.list(byId("findings"), cards(false));
    byId("failing").hidden = !this.failing;
    if (!byId("watching")) return;
    this.list(byId("dismissed"), cards(true));
    byId("watching").textContent = !held
      ? "This browser lets the page store nothing, so it is not a witness."
      : held.since
        ? `This device has watched the ledger since ${this.when(held.since)}. It last saw @${parseInt(held.tip)}, on ${this.when(held.checked)}.`
        : "This device has not yet seen the ledger.";
    byId("held").hidden = !held?.receipt;
    byId("held").querySelector("code").textContent = held?.receipt;
  },

  when: (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),

  // Drawn only when it changes, or a screen reader would raise the alarm again at every roll.
  list(place, findings) {
    const stamp = findings.map((each) => each.found).join();
    if ((place.dataset.stamp ?? "") === stamp) return;
    place.dataset.stamp = stamp;
    place.replaceChildren(...findings.map((each) => this.card(each)));
  },

  card({ alarm, title, lines, receipt, seen, found, dismissed }) {
    const card = byId("finding").content.firstElementChild.cloneNode(true);
    const part = (selector) => card.querySelector(selector);
    card.classList.toggle("grave", Boolean(alarm));
    if (!dismissed) card.setAttribute("role", alarm ? "alert" : "status");
    part("h2").textContent = title;
    part("h2").after(...lines.map((textContent) => Object.assign(document.createElement("p"), { textContent })));
    part(".how").textContent = `${seen ? `Last seen ${this.when(seen)}. ` : ""}Noticed ${this.when(found)}.`;
    part("code").textContent = receipt;
    if (!receipt) part(".receipt").remove();
    part(".dismiss").onclick = () => this.change((held) => {
      for (const each of held.findings) each.dismissed ||= each.found === found;
    });
    if (dismissed) part(".dismiss").remove();
    return card;
  },
};

const renewReceipt = witness.asker("receipt");
const glance = witness.asker("witness", renewReceipt);
document.addEventListener("connected", glance);
document.addEventListener("news", ({ detail }) => {
  if (detail.version !== witness.version) glance();
  witness.version = detail.version;
});
document.addEventListener("shown", () => witness.show());
window.addEventListener("storage", () => witness.show());
document.addEventListener("click", ({ target }) => {
  if (!target.matches(".receipt button")) return;
  getSelection().selectAllChildren(target.parentElement.querySelector("code"));
  // The clipboard's own interface is closed to a page that is not served over HTTPS.
  if (document.execCommand("copy")) target.textContent = "Copied";
});
witness.show();
glance();
