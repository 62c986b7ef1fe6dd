// Keeps a page up to date. Every form works without this script.
"use strict";

const byId = (id) => document.getElementById(id);
const parse = (html) => new DOMParser().parseFromString(html, "text/html");
let version = document.body.dataset.version;

{% include "web/typing.js" %}
{% include "web/moves.js" %}
{% include "web/regions.js" %}
{% include "web/forms.js" %}
{% include "web/words.js" %}
{% include "web/sending.js" %}
{% include "web/player_news.js" %}
{% include "web/title.js" %}
{% include "web/witness.js" %}
{% include "web/findings.js" %}
{% include "web/verdict.js" %}
{% include "web/recheck.js" %}
{% include "web/vouching.js" %}
{% include "web/live.js" %}
{% include "web/printing.js" %}
