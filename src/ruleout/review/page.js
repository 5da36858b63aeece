"use strict";

const PAGE_SIZE = 25;
const NO_MENTION = "no_mention";
const data = JSON.parse(document.getElementById("data").textContent);
const classes = ["definite", "likely", "may_represent", "unlikely", "denial", NO_MENTION];
const byId = (id) => document.getElementById(id);
const words = (name) => name.replaceAll("_", " ");
const element = (tag, properties, ...children) => {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
};
const options = (names) => names.map((name) => new Option(words(name), name));

// Corrections. The draft survives in the browser's storage; it names reports by place, so holds no ids.

const storageKey = `ruleout-review-${document.body.dataset.fingerprint}`;
const earlier = new Map(data.earlier.map((row) => [JSON.stringify([row.id, row.finding]), row]));
let draft = { edits: {}, saved: {} }; // both: {"place finding": label}

function loadDraft() {
  try {
    draft = JSON.parse(localStorage.getItem(storageKey)) ?? draft;
  } catch {
    // Storage is forbidden. The warning on leaving still guards the draft.
  }
}

function storeDraft() {
  try {
    localStorage.setItem(storageKey, JSON.stringify(draft));
  } catch {
    // As above.
  }
  showStatus();
}

const original = (report, finding) => (Object.hasOwn(report.labels, finding) ? report.labels[finding] : NO_MENTION);
const earlierLabel = (report, finding) => earlier.get(JSON.stringify([report.id, finding]))?.label;
const correction = (report, finding) => draft.edits[`${report.place} ${finding}`] ?? earlierLabel(report, finding);
const current = (report, finding) => correction(report, finding) ?? original(report, finding);

function correct(report, finding, label) {
  const key = `${report.place} ${finding}`;
  if (label === (earlierLabel(report, finding) ?? original(report, finding))) delete draft.edits[key];
  else draft.edits[key] = label;
  storeDraft();
}

function unsavedCount() {
  const keys = Object.keys({ ...draft.edits, ...draft.saved });
  return keys.filter((key) => draft.edits[key] !== draft.saved[key]).length;
}

function allCorrections() {
  const rows = new Map(earlier);
  for (const [key, label] of Object.entries(draft.edits)) {
    const [, place, finding] = key.match(/^(\d+) (.*)$/s);
    const { id, cell } = data.reports[place];
    rows.set(JSON.stringify([id, finding]), { id, cell, finding, label });
  }
  return [...rows.values()];
}

function save() {
  const rows = allCorrections().map(({ id, cell, finding, label }) => [
    cell, finding, data.states[label] ?? NO_MENTION, label === NO_MENTION ? "" : label, data.idPrefix + id, data.formatVersion,
  ]);
  const header = ["report_id", "finding", "state", "certainty", "exact_id", "format_version"];
  const quote = (value) => `"${String(value).replaceAll('"', '""')}"`;
  const lines = [header, ...rows.map((row) => row.map(quote))].map((row) => `${row.join(",")}\r\n`);
  const file = new Blob(["\ufeff", ...lines], { type: "text/csv" }); // the mark tells Excel that it is UTF-8
  element("a", { href: URL.createObjectURL(file), download: "corrections.csv" }).click();
  draft.saved = { ...draft.edits };
  storeDraft();
}

// The list of reports.

let matching = [];
let page = 0;

function matches(report, { finding, label, show, search }) {
  if (search && !report.searchable.includes(search)) return false;
  if (!finding && !label && !show) return true;
  return (finding ? [finding] : data.findings).some((name) => {
    const now = current(report, name);
    if (label ? now !== label : now === NO_MENTION && !correction(report, name)) return false;
    if (show === "conflicts") return report.conflicts.includes(name);
    return show !== "corrected" || correction(report, name);
  });
}

function filter() {
  const wanted = {
    finding: byId("finding").value,
    label: byId("class").value,
    show: byId("show").value,
    search: searchable(byId("search").value),
  };
  const inConflict = (report) => report.conflicts.some((name) => !wanted.finding || name === wanted.finding);
  matching = data.reports.filter((report) => matches(report, wanted));
  matching.sort((a, b) => inConflict(b) - inConflict(a));
  turnTo(0);
}

function turnTo(number) {
  page = number;
  const pages = Math.max(1, Math.ceil(matching.length / PAGE_SIZE));
  const shown = data.reports.length.toLocaleString("en");
  const sampled = data.total > data.reports.length ? `, sampled from ${data.total.toLocaleString("en")}` : "";
  byId("count").textContent = `${matching.length.toLocaleString("en")} of ${shown} reports${sampled}.`;
  byId("reports").replaceChildren(...matching.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE).map(card));
  byId("place").textContent = `Page ${page + 1} of ${pages}`;
  byId("previous").disabled = page === 0;
  byId("next").disabled = page === pages - 1;
  scrollTo(0, 0);
}

function card(report) {
  const chosen = byId("finding").value;
  const text = element("div", { innerHTML: report.html }); // escaped when the page was written
  for (const mark of text.querySelectorAll("mark")) {
    mark.classList.toggle("chosen", mark.dataset.findings.split(" ").includes(chosen));
  }
  const isListed = (name) => name === chosen || original(report, name) !== NO_MENTION || correction(report, name);
  const rows = element("div", {}, ...data.findings.filter(isListed).map((name) => labelRow(report, name)));
  const others = options(data.findings.filter((name) => !isListed(name)));
  const add = element("select", { className: "add", ariaLabel: "Add a finding" }, new Option("Add a finding…", ""), ...others);
  add.onchange = () => {
    rows.append(labelRow(report, add.value));
    add.selectedOptions[0].remove();
    rows.lastChild.querySelector("select").focus();
  };
  const left = element("div", {}, element("h2", {}, report.id), text);
  return element("article", {}, left, element("div", {}, rows, others.length ? add : ""));
}

function labelRow(report, finding) {
  const select = element("select", { name: finding }, ...options(classes));
  const remark = element("small", {});
  const refresh = () => {
    select.className = select.value = current(report, finding);
    if (select.value !== original(report, finding)) remark.textContent = `was ${words(original(report, finding))}`;
    else if (correction(report, finding)) remark.textContent = "corrected";
    else remark.textContent = report.conflicts.includes(finding) ? "conflict" : "";
  };
  select.onchange = () => {
    correct(report, finding, select.value);
    refresh();
  };
  refresh();
  return element("label", {}, words(finding), remark, select);
}

function showStatus() {
  const [total, unsaved] = [allCorrections().length, unsavedCount()];
  byId("status").textContent = `${total} corrected${unsaved ? `, ${unsaved} unsaved` : ""}`;
  byId("status").className = unsaved ? "unsaved" : "";
  byId("save").disabled = !total && !unsaved;
}

function searchable(text) {
  return text.toLowerCase().replace(/\s+/g, " ").trim();
}

data.reports.forEach((report, place) => {
  report.place = place;
  report.searchable = searchable(`${report.id} ${element("div", { innerHTML: report.html }).textContent}`);
});
byId("finding").append(...options(data.findings));
byId("class").append(...options(classes));
byId("legend").append(
  ...classes.slice(0, -1).map((name) => element("mark", { className: name }, words(name))),
  element("u", {}, "cue"),
  ".",
);
for (const id of ["finding", "class", "show", "search"]) byId(id).oninput = filter;
byId("previous").onclick = () => turnTo(page - 1);
byId("next").onclick = () => turnTo(page + 1);
byId("save").onclick = save;
addEventListener("beforeunload", (event) => unsavedCount() && event.preventDefault());
addEventListener("storage", () => {
  // The same page in another tab has changed the draft.
  loadDraft();
  showStatus();
  turnTo(page);
});
loadDraft();
showStatus();
filter();
