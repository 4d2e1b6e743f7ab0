// The audit of a library, in the Review tab: is it sound, and where not?

/** @import { TextKey } from "../i18n.js" */
/** @import { Finding } from "../keys.js" */
/** @import { Audit } from "../types.js" */
import { addAudit, knownAt, positionKey } from "../answers.js";
import { act, app, show } from "../app.js";
import { button, byId, fill, html, typed } from "../dom.js";
import { playLine } from "../edits.js";
import { t, word } from "../i18n.js";
import { along, withLibrary } from "../library.js";
import { RunButton, runningSearch, search, stream } from "../search.js";
import { headline, hint, progressBar } from "./parts.js";

const PAGE = 30;

/** @type {Record<string, TextKey>} */
const KINDS = {
  illegal: "findingIllegal",
  losing: "findingLosing",
  open: "findingOpen",
  missing: "findingMissing",
};

const winner = typed("audit-winner", HTMLSelectElement);
const run = new RunButton("audit", "auditLibrary", start);
winner.addEventListener("change", () => app.render());

let listed = PAGE;
/** @type {Finding | null} */
let chosen = null;

function start() {
  const { study } = app;
  const { version } = study;
  const [question, key] = [
    { ...study.tree(), winner: winner.value },
    positionKey(study, study.root),
  ];
  search(
    "audit",
    (mine) => withLibrary(study, (library) => stream(mine, { ...question, library }), "study"),
    (audit, known, mine) => {
      if (key !== mine.key) study.known[key] ??= {};
      addAudit(study.known[key] ?? known, { ...audit, version }, study.version);
    },
  );
}

/**
 * Shows the move in question. A missing defence is not in the tree, so it shows the move before.
 * @param {Finding} finding
 */
async function open(finding) {
  chosen = finding;
  await show({ node: await along(app.study, app.study.root, finding.line) });
}

/** @param {Finding} finding */
function repair({ kind, line, better = "" }) {
  const start = kind === "missing" ? line : line.slice(0, -1);
  return playLine(app.study.root, [...start, better]);
}

/** @type {Record<string, TextKey>} what each colour of a finding means */
const KEYS = { loses: "keyRemains", delays: "keyMended", undecided: "keySideLine" };

/** @param {Finding} finding */
const colorOf = ({ remains, hole }) => (remains ? "loses" : hole ? "delays" : "undecided");

/**
 * @param {Finding} finding
 * @param {number} index
 */
function row(finding, index) {
  const { kind, line, better } = finding;
  const values = { n: line.length, move: word(line.at(-1) ?? "") };
  const state = { "aria-current": String(finding === chosen), "data-key": `finding-${index}` };
  const mend = { class: "chip", click: () => act(() => repair(finding)) };
  const told = t(line.length > 0 ? (KINDS[kind] ?? "findingOpen") : "findingStart", values);
  return html(
    "li",
    {},
    button(
      { class: "finding", ...state, click: () => act(() => open(finding)) },
      html("span", { class: `key ${colorOf(finding)}` }),
      html("span", {}, told, " ", html("small", { class: "hint" }, line.map(word).join(" "))),
    ),
    better && button(mend, t("winsInstead", { move: better })),
  );
}

/**
 * @param {Audit} audit
 * @param {number} holes
 * @returns {TextKey}
 */
function verdictOf({ sound, unfinished, version }, holes) {
  if (version !== app.study.version) return "auditOutOfDate";
  if (sound === null) return unfinished > 0 ? "auditUnfinished" : "auditUnproved";
  if (!sound) return "auditRefuted";
  return holes > 0 ? "auditMended" : "auditSound";
}

/** @param {Audit} audit */
function auditView(audit) {
  const { sound, unfinished, positions, winner, rule } = audit;
  // Until every position has had its search, one without a win may only be waiting for it.
  const isSettled = (/** @type {Finding} */ { kind, better }) =>
    unfinished === 0 || kind === "losing" || kind === "illegal" || (kind === "missing" && better);
  const findings = audit.findings.filter(isSettled);
  const holes = findings.filter((finding) => finding.hole).length;
  const verdict = verdictOf(audit, holes);
  const isWon = sound && verdict !== "auditOutOfDate";
  const more = () => {
    listed += 10 * PAGE;
    app.render();
  };
  const from = audit.start.map(word).join(" ") || t("theStart");
  const keys = Object.entries(KEYS)
    .filter(([color]) => findings.some((finding) => colorOf(finding) === color))
    .map(([color, text]) => html("span", {}, html("span", { class: `key ${color}` }), t(text)));
  return [
    headline(t(verdict, { color: t(winner), rule: word(rule) }), isWon ? winner : undefined),
    hint(t("auditCounts", { from, positions, n: findings.length, holes })),
    unfinished > 0 && hint(t("auditUnsearched", { n: unfinished })),
    keys.length > 0 && html("p", { class: "finding-keys hint" }, ...keys),
    html("ul", { class: "findings" }, ...findings.slice(0, listed).map(row)),
    findings.length > listed &&
      button({ class: "link", "data-key": "more", click: more }, t("showMore")),
  ];
}

export function renderAuditProgress() {
  const running = runningSearch("audit");
  const progress = running?.progress;
  const round = progress && hint(t(progress.round < 2 ? "auditQuick" : "auditFull", progress));
  fill(byId("audit-progress"), running && progressBar(progress), round);
}

export function renderAudit() {
  const { study } = app;
  const audit = knownAt({ study, node: study.root }).audit?.[winner.value];
  const isLibrary = study.origin && study.nodes().some((node) => node.children.length > 1);
  byId("audit").hidden = !isLibrary && !audit && !runningSearch("audit");
  run.render(true);
  fill(byId("audit-result"), ...(audit ? auditView(audit) : []));
}
