// A task, and the verdict on a move, in words.

/** @import { TextKey } from "../i18n.js" */
/** @import { Attempt } from "../keys.js" */
/** @import { Practice } from "./session.js" */
import { t, word } from "../i18n.js";

/** @param {string} task */
export const asksForPoints = (task) => task === "double-kill" || task.startsWith("find-");

/**
 * Whether the referee's crosses could give its answer away.
 * @param {string} task
 */
export const mayAskForFouls = (task) =>
  /^find-(foul|double-three|double-four|overline|points)$/.test(task);

/**
 * What `task` asks for, without a side. With no task, any win will do.
 * @param {string | undefined} task
 * @param {number | null} [fewest] the stones that are enough, for a task that names no number
 */
export function taskName(task, fewest) {
  const n = Number(task?.match(/^stones-(\d+)$/)?.[1] ?? fewest);
  if (n) return t("task-stones-n", { n });
  return word(`task-${task ?? "free-play"}`);
}

/**
 * What is said of a win that misses the task.
 * @param {string} task
 * @param {Attempt["fault"]} fault
 * @returns {TextKey | undefined}
 */
export function winsBut(task, fault) {
  if (task === "vcf") return "winsButNoVcf";
  if (task === "double-kill") return "winsButNoKill";
  if (task === "vct" || (task === "three-move" && fault === "no-threat")) return "winsButNoVct";
  return /^(three-move|stones.*|find-four-three)$/.test(task) ? "winsButLong" : undefined;
}

/**
 * @param {string} task
 * @param {Attempt} attempt
 * @returns {TextKey}
 */
function reason(task, { fault }) {
  if (fault && fault !== "refuted") return `fault-${fault}`;
  if (task === "vcf") return "foursRunOut";
  if (task === "double-kill") return "killIsStopped";
  return task === "vct" || !task ? "attemptFails" : "movesRunOut";
}

/**
 * Why a move is not accepted.
 * @param {Pick<Practice, "task">} practice
 * @param {Attempt} attempt
 * @returns {TextKey[]}
 */
export function whyWrong({ task }, attempt) {
  if (attempt.meets === null) return ["attemptUnknown"];
  const isRefuted = !attempt.fault || attempt.fault === "refuted";
  if (attempt.verdict === "loses") {
    return isRefuted ? ["attemptLoses"] : [reason(task, attempt), "attemptLoses"];
  }
  const despite = attempt.verdict === "wins" && winsBut(task, attempt.fault);
  if (!despite) return [reason(task, attempt)];
  return despite === "winsButLong" ? [despite] : [despite, reason(task, attempt)];
}
