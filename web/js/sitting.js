// A game against goren. It is the main line of a study, whose root says who goren is and what was done
// in the opening. So it is saved, undone and exported as any study is.

/** @import { Chosen, Color, Info, Position, Seated } from "./keys.js" */
/** @import { Content } from "./types.js" */
import { ApiError, ask } from "./api.js";
import { app } from "./app.js";
import { setMainLine, startAfresh } from "./edits.js";
import { edit } from "./history.js";
import { t } from "./i18n.js";
import { opponent } from "./points.js";
import { runningSearch, search, stop, stream } from "./search.js";
import { lineNodes, SITTING } from "./study.js";
import { busy } from "./toast.js";

/** @type {{ key: string, seated: Seated | null } | null} with null where the game cannot go on */
let known = null;
/** @type {{ key: string, chosen: Chosen } | null} */
let hinted = null;
/** The game for which goren's last search has failed. It is not asked again unbidden. */
let failed = "";
/** Makes one step for Undo of the user's action and goren's replies. */
let round = {};

export const hasGame = () => app.study.sitting !== undefined;

function question() {
  const { study } = app;
  const { recorded } = study.info;
  const resigned = recorded === "black" || recorded === "white" ? opponent(recorded) : undefined;
  return { ...study.game(study.root.end()), sitting: study.sitting, resigned };
}

/**
 * On a first visit to the static site this waits for the solver to load.
 * @param {object} game
 */
const askReferee = (game) => busy(t("loadingGoren"), () => ask("sitting", game));

const keyNow = () => `${app.study.id} ${JSON.stringify(question())}`;

/** How the game stands: undefined until goren has said, and null if it cannot go on. */
export const seated = () => (known?.key === keyNow() ? known.seated : undefined);
export const hintNow = () => (hinted?.key === keyNow() ? hinted.chosen : undefined);
export const hasFailed = () => failed === keyNow();

export async function refresh() {
  if (!hasGame() || seated() !== undefined) return seated();
  const key = keyNow();
  stop(runningSearch("choose"));
  try {
    known = { key, seated: await askReferee(question()) };
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 400)) throw error;
    known = { key, seated: null };
  }
  return known.seated;
}

/**
 * @param {Content} content
 * @param {Seated} next
 * @returns {Content}
 */
function withSitting(content, next) {
  const others = content.other?.filter(([name]) => name !== SITTING) ?? [];
  return { ...content, other: [...others, [SITTING, next.sitting]] };
}

/**
 * The players' names follow them through a swap.
 * @param {Info} info
 * @param {Seated} next
 * @returns {Info}
 */
function withPlayers(info, next) {
  const user = [info.black, info.white].find((name) => name !== next.goren);
  return {
    ...info,
    [next.as]: user,
    [opponent(next.as)]: next.goren,
    recorded: next.resigned && opponent(next.resigned),
    rejected_fifths: next.rejected_fifths,
  };
}

/**
 * Begins a game, as a new study.
 * @param {Position & { moves: string[] }} game
 * @param {{ against: number, as: Color, opening?: string }} terms
 */
export async function begin({ moves, ...start }, terms) {
  const next = await askReferee({ ...start, moves, ...terms });
  const nodes = lineNodes(moves);
  nodes[0] = withSitting({}, next);
  round = {};
  await startAfresh({ start, info: withPlayers({}, next), nodes });
}

/** @param {{ act: string } | { take_back: true }} change */
async function carryOut(change) {
  const next = await askReferee({ ...question(), ...change });
  const { study } = app;
  stop(runningSearch("choose"));
  await edit((set) => {
    const end = setMainLine(set, next.moves);
    set(study.root, { content: withSitting(study.root.content, next) });
    set(study, { info: withPlayers(study.info, next) });
    known = { key: keyNow(), seated: next };
    return { node: end, tip: end };
  }, round);
}

/** @param {string} action a move, or a word such as `swap` or `offer=g7` */
export async function actAsUser(action) {
  // The second half of a double click would act for goren.
  if ((await refresh())?.turn !== "user") return;
  round = {};
  await carryOut({ act: action });
}

export async function takeBack() {
  if (!(await refresh())?.can_take_back) return;
  round = {};
  await carryOut({ take_back: true });
}

/**
 * @param {number | undefined} level the top one, if none is given
 * @param {(chosen: Chosen, key: string) => unknown} take is left out if the game has changed meanwhile
 */
function choose(level, take) {
  const key = keyNow();
  const { resigned: _, ...game } = question();
  const seed = Math.floor(Math.random() * 2 ** 32);
  const fail = (/** @type {unknown} */ error) => {
    failed = key;
    throw error;
  };
  failed = "";
  search(
    "choose",
    (mine) => stream(mine, { ...game, level, seed }).catch(fail),
    async (chosen, _, { stopped }) => {
      if (!stopped && key === keyNow()) await Promise.resolve(take(chosen, key)).catch(fail);
    },
  );
}

/** Has goren act, if it is its turn. */
export function reply() {
  const now = seated();
  if (now?.turn !== "goren" || runningSearch("choose")) return;
  choose(now.level, (chosen) => carryOut({ act: chosen.move }));
}

export const askHint = () =>
  choose(undefined, (chosen, key) => {
    hinted = { key, chosen };
  });
