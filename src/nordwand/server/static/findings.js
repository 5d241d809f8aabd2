"use strict";

const SEVERITIES = ["error", "warning", "note"];

function findingsView(view) {
  if (!view.findings.length) {
    const text = "Names, terms, numbers and placeholders passed every rule.";
    return [h("div", { class: "sheet clean" }, h("h2", {}, "No findings"), h("p", {}, text))];
  }
  const tally = (test, noun) => {
    const count = view.findings.filter(test).length;
    return count ? h("li", {}, h("b", {}, counted(count, noun))) : null;
  };
  const tallies = SEVERITIES.map((severity) => tally((one) => one.severity === severity, severity));
  return [
    h("ul", { class: "summary" }, tallies, tally((one) => one.fixable, "sure repair")),
    ...view.findings.map((finding) => findingCard(view, finding)),
  ];
}

function findingCard(view, finding) {
  const { severity, suggestion } = finding;
  const marked = (run) => (run.mark ? h("span", { class: "mark changed" }, run.text) : run);
  const row = (own, index) => {
    const isEarlier = index < finding.rows.length - 1;
    const cell = (side) => h("p", { class: side, lang: view[side] }, own[side].map(marked));
    const label = h("span", { class: "number" }, isEarlier ? "before" : "here");
    return h("div", { class: "row" }, label, cell("source"), cell("target"));
  };
  const repair = [
    h("b", {}, finding.fixable ? "Sure repair: " : "Suggestion: "),
    h("span", { lang: view.target }, suggestion),
  ];
  return h(
    "article",
    { class: `sheet finding ${severity}` },
    h(
      "header",
      {},
      h("span", { class: "state" }, severity),
      h("h2", {}, finding.message),
      h("span", { class: "place" }, `${finding.rule} · ${finding.source.place}`),
    ),
    finding.rows.map(row),
    h("footer", {}, h("p", {}, finding.advice), suggestion && h("p", {}, repair)),
  );
}
