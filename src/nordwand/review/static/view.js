"use strict";

/** Source and translation side by side, and a panel on the selected word. */
class ReviewView {
  #root;
  #actions;
  #view;
  #rows = []; // each row's element and signature
  #panel = h("aside", { class: "panel" });
  #selected = null;
  #opener = null;

  /** `actions` has `toggle(mark)` and `choose(chain, noun)`. A report has none. */
  constructor(root, actions = null) {
    this.#root = root;
    this.#actions = actions;
    root.addEventListener("click", (event) => this.#open(event.target.closest("[data-mark]")));
    document.addEventListener("keydown", (event) => this.#onKey(event));
  }

  show(view) {
    this.#view = view;
    this.#rows = [];
    this.#selected = null;
    const sheet = h("div", { class: "sheet" }, columnHeads(view));
    for (const { name, rows } of view.documents) {
      if (view.documents.length > 1) sheet.append(h("h2", {}, name));
      for (const row of rows) {
        this.#rows.push({ element: rowElement(view, row), signature: rowSignature(view, row) });
        sheet.append(this.#rows.at(-1).element);
      }
    }
    const text = h("div", { class: "text" }, summary(view), sheet);
    this.#root.replaceChildren(h("div", { class: "review" }, text, this.#panel));
    this.#drawPanel();
  }

  /** The same document after a choice. Rows that are the same stay, and so does the focus. */
  update(view) {
    this.#view = view;
    const hadFocus = document.activeElement;
    view.documents.flatMap((one) => one.rows).forEach((row, index) => {
      const [old, signature] = [this.#rows[index], rowSignature(view, row)];
      if (signature === old.signature) return;
      this.#rows[index] = { element: rowElement(view, row), signature };
      old.element.replaceWith(this.#rows[index].element);
    });
    this.#root.querySelector(".summary").replaceWith(summary(view));
    this.#drawPanel();
    if (!hadFocus.isConnected) (byId(hadFocus.id) ?? this.#elements().at(-1))?.focus();
  }

  #elements() {
    return [...this.#root.querySelectorAll(`[data-mark="${this.#selected}"]`)];
  }

  #select(id) {
    const hadFocus = document.activeElement;
    this.#selected = id;
    this.#drawPanel();
    const element = this.#elements().at(-1);
    element?.scrollIntoView({ block: "nearest" });
    const isStepping = ["previous", "next"].includes(hadFocus.id);
    (isStepping ? byId(hadFocus.id) : element)?.focus({ preventScroll: true });
  }

  #open(element) {
    if (!element) return;
    this.#select(element.dataset.mark);
    this.#opener = element;
    byId("selected-word").focus({ preventScroll: true });
  }

  #close() {
    const elements = this.#elements();
    this.#selected = null;
    this.#drawPanel();
    (elements.includes(this.#opener) ? this.#opener : elements.at(-1))?.focus();
  }

  #step(by) {
    const marks = this.#root.querySelectorAll(".source [data-mark]");
    const ids = [...marks].map((element) => element.dataset.mark);
    const now = ids.indexOf(this.#selected);
    if (ids.length) this.#select(ids.at((Math.max(now, by > 0 ? -1 : 0) + by) % ids.length));
  }

  #drawPanel() {
    const [view, id] = [this.#view, this.#selected];
    const navigation = { step: (by) => this.#step(by), close: () => this.#close() };
    this.#panel.replaceChildren(
      id ? details(view, id, navigation, this.#actions) : guide(this.#actions),
      chainList(view, (mark) => this.#select(mark)),
    );
    for (const element of this.#root.querySelectorAll(".related, .selected")) {
      element.classList.remove("related", "selected");
    }
    for (const element of this.#root.querySelectorAll(`[data-chain="${view.marks[id]?.chain}"]`)) {
      element.classList.add("related");
    }
    for (const element of this.#elements()) element.classList.add("selected");
    const item = this.#panel.querySelector("ol .related");
    item?.closest("ol").scrollTo(0, item.offsetTop);
  }

  #onKey(event) {
    const { key, target } = event;
    if (!this.#panel.checkVisibility() || event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Escape") this.#close();
    else if (target.matches("input")) return;
    else if ((key === "Enter" || key === " ") && target.dataset.mark) this.#open(target);
    else if (key.toLowerCase() === "j") this.#step(1);
    else if (key.toLowerCase() === "k") this.#step(-1);
    else if (key.toLowerCase() === "u") byId("undo")?.click();
    else return;
    event.preventDefault();
  }
}

function summary(view) {
  const states = Object.values(view.marks).map((mark) => mark.state);
  const labels = {
    changed: "changed",
    consistent: "consistent already",
    kept: "left as drafted",
    chosen: "by your choice",
    undone: "undone",
    term: "from the glossary",
    missed: "without their glossary term",
  };
  const counts = Object.entries(labels).map(([state, label]) => {
    const count = states.filter((one) => one === state).length;
    return count ? h("li", {}, h("b", {}, count), ` ${label}`) : null;
  });
  const left = view.untranslated?.join(", ");
  return h(
    "ul",
    { class: "summary" },
    h("li", {}, h("b", {}, counted(view.chains.length, "chain"))),
    counts,
    left && h("li", {}, `Not translated: ${left}`),
    h("li", { class: "model" }, `Model: ${view.model}`),
  );
}
