// The audit of a library, in the Review tab: is it sound, and where not?

/** @import { TextKey } from "../i18n.js" */
/** @import { AuditReport, Finding } from "../keys.js" */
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
    (mine) => withLibrary(study, (library) => stream(mine, { ...question, library }), true),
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

/**
 * @param {Finding} finding
 * @param {number} index
 */
function row(finding, index) {
  const { kind, line, better, hole, remains } = finding;
  const values = { n: line.length, move: word(line.at(-1) ?? "") };
  const state = { "aria-current": String(finding === chosen), "data-key": `finding-${index}` };
  const mend = { class: "chip", click: () => act(() => repair(finding)) };
  return html(
    "li",
    {},
    button(
      { class: "finding", ...state, click: () => act(() => open(finding)) },
      html("span", { class: `key ${remains ? "loses" : hole ? "delays" : "undecided"}` }),
      t(line.length > 0 ? (KINDS[kind] ?? "findingOpen") : "findingStart", values),
    ),
    better && button(mend, t("winsInstead", { move: better })),
  );
}

/** @param {AuditReport} audit */
function auditView(audit) {
  const { sound, findings, unfinished, positions } = audit;
  const holes = findings.filter((finding) => finding.hole).length;
  const open = unfinished > 0 ? "auditUnfinished" : "auditUnproved";
  const verdict = sound
    ? holes > 0
      ? "auditMended"
      : "auditSound"
    : sound === null
      ? open
      : "auditRefuted";
  const more = () => {
    listed += 10 * PAGE;
    app.render();
  };
  const from = audit.start.map(word).join(" ") || t("theStart");
  return [
    headline(t(verdict, { color: t(audit.winner) }), sound ? audit.winner : undefined),
    hint(t("auditCounts", { from, positions, n: findings.length, holes })),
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
  byId("audit").hidden = !isLibrary && !runningSearch("audit");
  run.render(true);
  fill(byId("audit-result"), ...(audit ? auditView(audit) : []));
}
