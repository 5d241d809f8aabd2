"use strict";

const RENEWAL_INTERVAL = 5 * 60_000;

let home; // the title of the start form
let review = null; // its address, its choices, and whether they are downloaded
let choosing = Promise.resolve(); // choices reach the server one after the other

const reviewView = new ReviewView(byId("review"), {
  toggle: (mark) =>
    choose(({ undone }) => {
      if (!undone.delete(mark)) undone.add(mark);
    }),
  choose: (chain, noun) =>
    choose(({ nouns, undone }) => {
      if (noun === null) return delete nouns[chain.id];
      nouns[chain.id] = noun;
      for (const mark of chain.marks) undone.delete(mark);
    }),
});

function show(screen, title) {
  for (const id of ["start", "working", "review", "findings"]) byId(id).hidden = id !== screen;
  byId("tools").hidden = screen === "start" || screen === "working";
  byId("title").textContent = title;
  document.title = screen === "start" ? "Nordwand" : `${title} · Nordwand`;
  byId({ start: "source", working: "cancel" }[screen] ?? "title").focus();
}

/** Runs something that the user asked for, and shows why if it fails. */
async function attempt(action) {
  byId("error").hidden = true;
  try {
    await action();
  } catch (error) {
    byId("error").hidden = false;
    byId("error").querySelector("p").textContent = error.message;
  }
}

async function start(data) {
  const { name } = data.get("file");
  const doing = `${data.get("task") === "check" ? "Checking" : "Translating"} ${name}`;
  const own = (review = { choices: { nouns: {}, undone: new Set() }, isSaved: true });
  showProgress(doing);
  show("working", name);
  try {
    let state = await server.json("POST", "reviews", data);
    own.path = `reviews/${state.id}`;
    while (review === own && !state.view) {
      state = await server.json("GET", own.path);
      if (review === own) showProgress(doing, state.progress);
    }
    if (review === own) showResult(name, state.view);
    else forget(own);
  } catch (error) {
    if (review !== own) return;
    leave();
    throw error;
  }
}

function showProgress(doing, progress) {
  const bar = byId("progress");
  if (progress) bar.value = progress;
  else bar.removeAttribute("value");
  bar.labels[0].textContent = progress ? `${doing}: ${Math.floor(100 * progress)}%` : `${doing} …`;
}

function showResult(name, view) {
  const { findings } = view;
  if (findings) byId("findings").replaceChildren(...findingsView(view));
  else reviewView.show(view);
  Object.assign(byId("save-glossary"), { hidden: Boolean(findings), disabled: true });
  Object.assign(byId("save-document"), {
    textContent: findings ? "Download with the sure repairs" : "Download translation",
    disabled: Boolean(findings) && !findings.some((one) => one.fixable),
  });
  show(findings ? "findings" : "review", name);
}

/** `change` edits a copy of the choices, which counts only once the server has taken it. */
function choose(change) {
  const own = review;
  const send = async () => {
    const choices = structuredClone(own.choices);
    change(choices);
    const body = { nouns: choices.nouns, undone: [...choices.undone] };
    const { view } = await server.json("PUT", `${own.path}/choices`, body);
    if (review !== own) return;
    Object.assign(own, { choices, isSaved: false });
    reviewView.update(view);
    byId("save-glossary").disabled = !Object.keys(choices.nouns).length;
    byId("status").textContent = document.querySelector(".selected")?.closest(".row").innerText;
  };
  choosing = choosing.then(async () => {
    byId("review").ariaBusy = "true";
    await attempt(send);
    byId("review").ariaBusy = "false";
  });
}

async function download(what) {
  const own = review;
  await choosing;
  await server.download(`${own.path}/${what}`);
  own.isSaved ||= what === "document";
}

function forget(own) {
  if (own?.path) server.call("DELETE", own.path).catch(() => {}); // or else it expires
}

function leave() {
  if (!review.isSaved && !confirm("Your choices are not downloaded. Discard them?")) return;
  forget(review);
  review = null;
  show("start", home);
}

byId("back").addEventListener("click", leave);
byId("cancel").addEventListener("click", leave);
byId("save-document").addEventListener("click", () => attempt(() => download("document")));
byId("save-glossary").addEventListener("click", () => attempt(() => download("glossary")));
byId("error").querySelector("button").addEventListener("click", () => attempt(() => {}));
addEventListener("beforeunload", (event) => review?.isSaved === false && event.preventDefault());
addEventListener("pagehide", (event) => event.persisted || forget(review));
setInterval(() => {
  if (review?.path) server.call("POST", `${review.path}/renewal`).catch(() => {});
}, RENEWAL_INTERVAL);

attempt(async () => {
  const setup = await server.json("GET", "setup");
  home = `${languageName(setup.source)} to ${languageName(setup.target)} · ${setup.model}`;
  const form = new StartForm(setup, () => attempt(() => start(form.data())));
  show("start", home);
});
