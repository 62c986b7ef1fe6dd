// News for this player: a call, their death, an offer of help, or a ruling that concerns them.

const MOST_DISMISSED = 100;
const DISMISSED = `dismissed ${byId("witness").dataset.campaign} ${byId("call")?.dataset.player}`;
const notices = () => [...document.querySelectorAll("#call .notice")];
let dismissed = [];
let lastTold = "";

function dismiss(notice) {
  dismissed = [...dismissed, notice.dataset.key].slice(-MOST_DISMISSED);
  try {
    localStorage.setItem(DISMISSED, JSON.stringify(dismissed));
  } catch {
    // Storage is off or full. It then stays dismissed as long as the page lasts.
  }
  arrangeNotices();
}

// One whose form is open on this page floats in only while that form's title is out of sight.
function arrangeNotices() {
  for (const notice of notices()) {
    const { key, form } = notice.dataset;
    const drawer = form && byId(`${form}-drawer`);
    notice.hidden = Boolean(key) && dismissed.includes(key);
    notice.querySelector("button").hidden = !key;
    notice.classList.toggle("here", Boolean(drawer?.open));
    notice.classList.toggle("passed", Boolean(drawer?.open) && drawer.getBoundingClientRect().top < 0);
  }
}

function noticeOf([, , textContent, href, tone, form, key]) {
  const notice = byId("notice").content.firstElementChild.cloneNode(true);
  Object.assign(notice.querySelector("a"), { href, textContent });
  Object.assign(notice.dataset, { form, key });
  if (tone) notice.classList.add(tone);
  return notice;
}

document.addEventListener("news", ({ detail }) => {
  const place = byId("call");
  if (!place || !detail.calls) return;
  const own = detail.calls.filter(([player]) => player === place.dataset.player);
  if (JSON.stringify(own) === lastTold) return;
  lastTold = JSON.stringify(own);
  place.replaceChildren(...own.map(noticeOf));
  arrangeNotices();
});

byId("call")?.addEventListener("click", (event) => {
  const notice = event.target.closest(".notice");
  if (notice?.dataset.key) dismiss(notice);
  const drawer = notice && byId(`${notice.dataset.form}-drawer`);
  if (!drawer) return;
  event.preventDefault();
  drawer.open = true;
  drawer.scrollIntoView();
});

try {
  dismissed = JSON.parse(localStorage.getItem(DISMISSED)) ?? [];
} catch {
  // Without storage, nothing was dismissed before.
}
for (const name of ["shown", "replaced", "toggle", "scroll"]) document.addEventListener(name, arrangeNotices, true);
arrangeNotices();
