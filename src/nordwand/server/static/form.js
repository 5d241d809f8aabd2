"use strict";

/** A place for a file that is opened or dropped, or else for a pasted text. */
class Pane {
  #file = null;

  constructor(root) {
    const find = (selector) => root.querySelector(selector);
    [this.root, this.find, this.text] = [root, find, find("textarea")];
    const picker = find("[type=file]");
    find(".open").addEventListener("click", () => picker.click());
    find(".remove").addEventListener("click", () => this.#hold(null));
    picker.addEventListener("change", () => {
      this.#hold(picker.files[0]);
      picker.value = "";
    });
    root.addEventListener("dragover", (event) => root.classList.toggle("target", hasFiles(event)));
    root.addEventListener("dragleave", () => root.classList.remove("target"));
    root.addEventListener("drop", (event) => {
      root.classList.remove("target");
      if (hasFiles(event)) this.#hold(event.dataTransfer.files[0]);
    });
  }

  /** A pasted text goes as a file of this name. */
  content(name) {
    return this.#file ?? (this.text?.value.trim() ? new File([this.text.value], name) : null);
  }

  #hold(file) {
    this.#file = file;
    this.find(".file").textContent = file ? `${file.name} (${sizeOf(file.size)})` : "";
    this.find(".file").hidden = this.find(".remove").hidden = !file;
    this.find(".open").hidden = Boolean(file);
    if (this.text) this.text.hidden = Boolean(file);
    this.find(file ? ".remove" : ".open").focus();
  }
}

class StartForm {
  #form = byId("start");
  #panes = ["source", "translation", "glossary"].map((name) => new Pane(byId(`${name}-pane`)));
  #limit;

  constructor(setup, onSubmit) {
    const [source, translation] = this.#panes;
    this.#limit = setup.body_limit;
    source.find("label").textContent = `${languageName(setup.source)} source`;
    translation.find("label").textContent = `${languageName(setup.target)} translation`;
    [source.text.lang, translation.text.lang] = [setup.source, setup.target];
    byId("key-field").hidden = !setup.needs_key;
    this.#form.addEventListener("change", () => this.#showTask());
    this.#form.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.#form.requestSubmit();
    });
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      onSubmit();
    });
    this.#showTask();
  }

  data() {
    const task = this.#form.elements.task.value;
    const [source, translation, glossary] = this.#panes;
    const files = Object.entries({
      file: source.content("text.txt"),
      translation: task === "check" && translation.content("translation.txt"),
      glossary: glossary.content(),
    }).filter(([, file]) => file);
    if (files[0]?.[0] !== "file") throw new Error("Paste a source text or open a file first.");
    if (files.reduce((sum, [, file]) => sum + file.size, 0) > this.#limit) {
      throw new Error(`This is more than the server's limit of ${sizeOf(this.#limit)}.`);
    }
    const data = new FormData();
    for (const [name, value] of [["task", task], ...files]) data.append(name, value);
    return data;
  }

  #showTask() {
    const isCheck = this.#form.elements.task.value === "check";
    byId("translation-pane").hidden = !isCheck;
    byId("go").textContent = isCheck ? "Check" : "Translate";
  }
}

function hasFiles(event) {
  return event.dataTransfer.types.includes("Files");
}

function sizeOf(bytes) {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${+(bytes / 1e6).toFixed(1)} MB`;
}

// A file that misses its pane must not take the page's place.
for (const type of ["dragover", "drop"]) {
  document.addEventListener(type, (event) => hasFiles(event) && event.preventDefault());
}
