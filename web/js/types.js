// The shapes of the store, and of what the modules hand each other. Those of goren's JSON are in
// keys.d.ts, which is generated. Only tsc reads the two.

/** @import { AuditReport, Color, DefendReport, Info, Position, ReviewReport, SentNode, Solved, Worth } from "./keys.js" */
/** @import { Node, Study } from "./study.js" */

/** @typedef {{ first: Color, moves: string[] }} Line */

/**
 * An answer of `solve`, and whether the user stopped the search.
 * @typedef {Solved & { stopped?: boolean }} Answer
 */

/**
 * What has been found for one position: by mode, and an audit by winner.
 * @typedef {object} Known
 * @property {Record<string, Answer>} [solve]
 * @property {Record<string, DefendReport>} [defend]
 * @property {Record<string, Worth[]>} [moves]
 * @property {Record<string, Audit>} [audit]
 */

/**
 * An audit, and the version of the study that it is of.
 * @typedef {AuditReport & { version?: string }} Audit
 */

/**
 * A review that is still running has only its notes.
 * @typedef {Partial<ReviewReport> & Pick<ReviewReport, "notes">} Review
 */
/** @typedef {{ review: Review, path: Node[] }} Reviewed */

/**
 * What a node holds. Keys that the page does not use pass through it, back into an exported file.
 * @typedef {Omit<SentNode, "parent" | "unread">} Content
 */

/** @typedef {Content & { parent?: number, unread?: number, reviews?: Record<string, Review> }} TreeNode */
/** @typedef {{ start: Position, info?: Info, nodes?: TreeNode[] }} Tree */
/** @typedef {{ text: string, detail?: string }} Message */

/**
 * The file that a study came from.
 * @typedef {object} Origin
 * @property {string} [file] its key in the store, if it is still needed
 * @property {string} name
 * @property {string} query how it is read
 * @property {number} index
 * @property {number} part
 * @property {number} number the game's place in the list, from 0
 * @property {number} total
 * @property {string} [codePage] the encoding of a .lib
 * @property {boolean} [isProblem] whether it is a puzzle, though it names no task
 * @property {boolean} [isLibrary] whether the study has only what has been walked
 */

/**
 * What a long request is of. One of each runs at a time; on the static site each has a worker.
 * @typedef {"position" | "study" | "opinion" | "archive"} Lane
 */

/** @typedef {{ study: Study, node: Node, tip: Node }} View */
/** @typedef {{ turns: number[], at: number }} Place */
/** @typedef {{ tree: Tree, origin?: Origin, known: Record<string, Known>, place: Place, revision: number, version?: string }} Stored */

/**
 * A study's row in the list. Times are in milliseconds since 1970.
 * @typedef {object} Summary
 * @property {string} id
 * @property {number} revision a tag that is new with each change, by which another tab's is noticed
 * @property {string} [name] the one that the user has given it
 * @property {number} [created] missing in a row of version 1
 * @property {number} saved when it was last changed
 * @property {number} [removed] when it was removed, while that can be undone
 * @property {boolean} [isUntouched] whether it is a book's puzzle that has not been changed or named
 * @property {Position} start
 * @property {Info} info
 * @property {Origin} [origin]
 * @property {string[]} moves its main line
 */

/**
 * A tab. All of this is asked only of the open one.
 * @typedef {object} Panel
 * @property {() => void} render
 * @property {() => void} [renderProgress]
 * @property {() => import("./board.js").Mark[]} [marks]
 * @property {() => string[] | null} [line] moves to show on the board, faintly
 * @property {() => Node[]} [path] the positions that the arrows step through, if not the study's
 * @property {() => void} [arrive] called before a position is drawn
 * @property {() => Promise<void>} [leave] called before another tab opens
 * @property {() => Promise<unknown>} [played] called after the user's move
 * @property {(point: string) => Promise<void>} [choose] what a click does instead of playing
 * @property {() => Color | null} [brush] the stone that such a click sets up
 * @property {boolean} [takesOneMove] whether the user plays for one side only
 * @property {boolean} [hidesStudy] whether the moves and marks of the study are kept from view
 */

export {};
