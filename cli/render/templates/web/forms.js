// Filling in and sending a form.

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
