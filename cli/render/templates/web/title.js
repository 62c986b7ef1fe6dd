// The campaign's title, which a correction can change under an open page.

document.addEventListener("news", ({ detail }) => {
  if (!detail.title) return;
  document.querySelector("header .campaign").textContent = detail.title;
  document.title = `${document.querySelector("title").dataset.page} · ${detail.title}`;
});
