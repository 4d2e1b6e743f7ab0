// The package's interface. Its sources are checked against this, and the answers' types are
// generated from the Rust ones.

import type {
  Answers,
  Color,
  Foul,
  GameResult,
  Move,
  NamedOpening,
  Point,
  Progresses,
  Question,
  Reason,
  Rule,
} from "./keys.js";

export * from "./keys.js";

/** Loads the referee. The solver is fetched when it is first needed. */
export function load(options?: LoadOptions): Promise<Goren>;

export type LoadOptions = {
  /** The megabytes for the tables of a search; 256 by default. */
  memory?: number;
  /** Where `goren/referee.wasm` is, if a bundler has not kept it with the scripts. In Node, a path. */
  referee?: URL | string;
  /** The same for `goren/solver.wasm`. */
  solver?: URL | string;
};

/** A search blocks the thread that calls it. It is of the game as it stood at the call. */
export type Goren = {
  /** A new game, or a copy of one. It throws if one of its moves is illegal. */
  game(start?: Game | Start): Game;
  /** Fetches the solver now, so that the first search need not wait for it. */
  prepare(): Promise<void>;
  /** Who wins from here, and how? */
  solve(game: Game | Start, options?: SolveOptions): Promise<Solution>;
  /** What is each move worth? */
  moves(game: Game | Start, options?: SearchOptions<"moves">): Promise<Answers["moves"]>;
  /** Which moves hold against the threat? */
  defend(game: Game | Start, options?: SearchOptions<"defend">): Promise<Answers["defend"]>;
  /** Where was the game won and lost? The limits are for each position. */
  review(game: Game | Start, options?: SearchOptions<"review">): Promise<Answers["review"]>;
  /** The move that goren would play. */
  choose(game: Game | Start, options?: ChooseOptions): Promise<Answers["choose"]>;
  /** Does this proof hold? It is a `certificate`, or the text or bytes of a file with one proof. */
  verify(proof: object | string, options?: Stoppable): Promise<Answers["verify"]>;
};

export type Solution = Omit<Answers["solve"], "proof" | "certificate"> & {
  /** If it was asked for, the proof of a win, a loss or a draw. */
  certificate?: object;
};

export type Stoppable = {
  /** It is asked often. Once it is true, a search answers with what it knows. */
  shouldStop?: () => boolean;
};

export type SearchOptions<Command extends keyof Progresses> = Question &
  Stoppable & {
    /** It is told now and then how the search stands. */
    onProgress?: (progress: Progresses[Command]) => void;
  };

export type SolveOptions = SearchOptions<"solve"> & {
  /** Give the proof of a win, a loss or a draw as `certificate`. */
  certificate?: boolean;
};

export type ChooseOptions = Pick<Question, "time" | "nodes"> &
  Stoppable & {
    /** From 1, which a beginner can beat, to 8, the default. */
    level?: number;
    /** A whole number. Without one, the levels below 8 vary their moves. */
    seed?: number;
  };

/** A JSON position, as the program reads it. */
export type Start = {
  /** `freestyle` by default. */
  rule?: Rule;
  /** The points on a side; 15 by default. */
  size?: number;
  /** A list, or a move string such as `"h8i9"`. */
  moves?: readonly Move[] | string;
  /** Black's set-up stones. */
  black?: readonly Point[];
  /** White's set-up stones. */
  white?: readonly Point[];
  /** The side to move before `moves`. */
  to_move?: Color;
};

export type Game = Readonly<GameState> & GameMethods;

/** A change gives these new values, and leaves the old ones as they were. */
export type GameState = {
  rule: Rule;
  size: number;
  /** The stones that it began with; null if Black began on an empty board. */
  setup: Readonly<Required<Pick<Start, "black" | "white" | "to_move">>> | null;
  moves: readonly Move[];
  toMove: Color;
  /** The colour on each point that has a stone. */
  stones: Readonly<Partial<Record<Point, Color>>>;
  /** The points that `play` takes, by column and then row. It also takes `"pass"`, until the end. */
  legalPoints: readonly Point[];
  /** In an unfinished game of renju, the points that would be fouls for Black. */
  forbidden: Readonly<Partial<Record<Point, Foul>>>;
  /** The one of the 26 that a game of renju begins with. */
  opening: Readonly<NamedOpening> | null;
  /** Null while the game goes on. */
  outcome: Ending | null;
};

export type GameMethods = {
  /** Plays a point such as `"h8"`, or `"pass"`. An illegal move throws, and changes nothing. */
  play(move: Move): void;
  /** Takes back the last move and gives it, or null if there is none. */
  undo(): Move | null;
  /** A position that `goren.game` and the program read. */
  toJSON(): Start & { rule: Rule; size: number; moves: Move[] };
};

export type Ending = {
  readonly result: GameResult;
  /** Null for a draw. */
  readonly winner: Color | null;
  readonly reason: Reason;
  /** The deciding move's number, from 1; 0 if the set-up position was already decided. */
  readonly at: number;
  /** The stones of the winning row. */
  readonly row: readonly Point[];
};

/** All but the last three say why a move is illegal. */
export type ErrorCode =
  | "not-a-move"
  | "off-board"
  | "occupied"
  | Foul
  | "game-over"
  | "invalid"
  | "not-loaded"
  | "crashed";

/** Every error of goren's own. */
export class GorenError extends Error {
  private constructor();
  readonly code: ErrorCode;
}
