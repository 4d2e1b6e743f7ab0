// Generated from the Rust types by `UPDATE_EXPECT=1 cargo test -p goren-study --lib types`.

/** Which moves the winner may use. */
export type Mode = "vcf" | "vct" | "full";

/** What to look for, and for how long. What is left out has its `SearchKind`'s default. */
export type Question = {
  /** List every first move that wins; with `shortest`, every one that wins that fast. */
  all?: boolean;
  /** Look this many plies ahead and no further, for the shortest win. */
  depth?: number;
  /** Which moves the winner may use. */
  mode?: Mode;
  /** The nodes for each position; on one thread the answer is then the same on every machine. */
  nodes?: number;
  /** Go on until no quicker win exists in this mode; for a loss, find the longest defence. */
  shortest?: boolean;
  /** The seconds for each position; 0 is no limit. */
  time?: number;
};

/** An archive that is held. */
export type HeldArchive = {
  /** The number under which it is held. */
  archive: number;
  /** How many of its games could be read. */
  games: number;
};

/** Why a move misses a puzzle's task. As JSON it is a word such as `no-four`. */
export type Fault = "no-four" | "no-threat" | "too-long" | "refuted" | "four" | "open-three" | "other-threat" | "other-shape" | "no-foul" | "other-foul" | "threat-stands" | "needless-four" | "no-counter-four" | "not-in-answer";

/** A point, or pass. */
export type Move = string;

/** What a move is worth, whatever the task. */
export type Verdict = "unknown" | "wins" | "loses" | "fails";

export type Attempt = {
  /** Why it does not. */
  fault?: Fault;
  /** It begins with the defence. It is empty for a point that is not played. */
  line: Array<Move>;
  /** Whether the last move meets the task, unless that is open. Without a task, any win does. */
  meets: boolean | null;
  verdict: Verdict;
};

/** Such as h8. */
export type Point = string;

/** What is wrong with the last move of a line. The gravest comes first. */
export type FindingKind = "losing" | "missing" | "open" | "illegal";

/** A fault of a library. */
export type Finding = {
  /** A winning move in place of the last, or for a missing defence in answer to it. */
  better?: Point;
  /** Whether it is a hole in the claim. Otherwise it lies in a side line, which begins with a move that is not proved to win, beside one that is. */
  hole: boolean;
  /** What is wrong. */
  kind: FindingKind;
  /** The moves from the library's root. */
  line: Array<Move>;
  /** Whether it is a hole that nothing mends, here or earlier in the line. */
  remains: boolean;
};

export type Rule = "freestyle" | "standard" | "renju" | "caro" | "caro-overline";

/** The number of points on a side. */
export type Size = number;

export type Color = "black" | "white";

/** A library with its audit. As JSON it has the keys that the program's `audit` prints. */
export type AuditReport = {
  /** The defences that the library lacks and a cheap search refuted. They are no findings. */
  filled: number;
  /** The gravest first: those that remain, then the other holes, then the side lines. */
  findings: Array<Finding>;
  /** Those of them at which it has no move. */
  leaves: number;
  /** Wall time in milliseconds, in all. */
  ms: number;
  /** The number of positions searched, in all. */
  nodes: number;
  /** If it is sound, the length of the proof's longest line. */
  plies?: number;
  /** The library's positions from the start on. Transpositions and mirror images count as one. */
  positions: number;
  rule: Rule;
  rule_assumed?: boolean;
  size: Size;
  /** Whether the library, with what was added, is a whole proof. False if the start is refuted. */
  sound: boolean | null;
  /** The game up to the position that is claimed to be won. As JSON it is its moves. */
  start: Array<Move>;
  /** The positions that had not had their full search when the audit was stopped. */
  unfinished: number;
  /** The side that the library was taken to win for. */
  winner: Color;
};

/** A node as JSON. */
export type SentNode = {
  comment?: string;
  /** The line ends here, and every child is a variation. */
  ends?: boolean;
  labels?: Record<string, string>;
  move?: Move;
  /** The other SGF properties, each as a name and a value. */
  other?: Array<[string, string]>;
  parent: number;
  /** Its place in the library, if its children are left out. */
  unread?: number;
};

/** A part of a library, as a tree of its own. */
export type Branch = {
  nodes: Array<SentNode>;
};

/** An opinion of a position that is not proved. The three chances are in thousandths, and add up to 1. None of them is 1. */
export type Estimate = {
  /** The chance of a draw. */
  draw: number;
  /** The moves that seem best for both sides. */
  line: Array<Move>;
  /** The chance of a loss. */
  loss: number;
  /** The chance of a win. */
  win: number;
};

/** What is known for the side to move. */
export type Outcome = "win" | "loss" | "none" | "unknown" | "over";

/** goren's move, and what it knows of it. */
export type Chosen = {
  /** Whether the win is the atlas's, and so was not proved in this search. */
  by_atlas?: boolean;
  /** For an ordinary move that is not proved, its player's chances. */
  estimate?: Estimate;
  /** The move, and as much of the main line as is known or expected. */
  line: Array<Move>;
  /** A point or `pass`. In an opening procedure it may be another action, such as `swap` or `offer=g7`. */
  move: string;
  /** For a win or loss, the most that it takes. */
  plies?: number;
  /** What is proved of the move, for its player. */
  result: Outcome;
};

/** What the [atlas](crate::Atlas) says of a position. goren has proved and verified that, but not in this run. */
export type AtlasClaim = {
  /** For a win, its first move. */
  move?: Point;
  /** The length of the longest line of that proof. */
  plies: number;
  /** A win or a loss. */
  result: Outcome;
};

/** How a result comes to be in a book. */
export type InBook = "found" | "stored";

/** The solver's answer for one position. As JSON it has the keys that the program's `solve` prints. */
export type BareAnswer = {
  /** In `Mode::Full`, what the atlas says for the side to move, if it holds the position and the search has not proved it in a moment. */
  atlas?: AtlasClaim;
  /** What `Options::book` has to do with this win, loss or draw. */
  book?: InBook;
  /** With `Options::estimate`, the chances of the side to move if the result is unknown. */
  estimate?: Estimate;
  /** A main line with stubborn defence, ending in the winning row. Unless the shortest is sought, it lacks the fours by which the defender only delays, and may be shorter than `plies`. */
  line: Array<Move>;
  /** The winning first move, or with `Options::all` all of them, by column and then row. */
  moves: Array<Point>;
  /** Wall time in milliseconds. */
  ms: number;
  /** The number of positions searched. */
  nodes: number;
  /** Whether the last move was a pass, so that the side to move can draw by passing too. */
  pass_draws?: boolean;
  /** For a win or loss, the length of the longest line of the proof found. */
  plies?: number;
  /** What is known for the side to move. */
  result: Outcome;
  /** Within the mode, nobody wins in this many plies or fewer. */
  ruled_out: number;
  /** Whether `plies` is proved the least. */
  shortest: boolean;
  /** With `Options::all`, the first moves that a limit left undecided. */
  undecided?: Array<Point>;
};

/** A problem with its defences. As JSON it has the keys of both. */
export type DefendReport = {
  /** The moves that win at once, or after which the opponent is proved to have no win within the mode and depth. */
  defences: Array<Point>;
  /** The `defences` that are fours and only put the threat off: it stands again after the block. */
  delaying: Array<Point>;
  /** How many plies ahead the search has looked, if that was limited. */
  depth?: number;
  /** The moves after which the opponent is proved to win. */
  losing: Array<Point>;
  mode: Mode;
  /** Wall time in milliseconds, in all. */
  ms: number;
  /** The number of positions searched, in all. */
  nodes: number;
  /** Whether the last move was a pass, so that a pass holds against everything, by drawing. */
  pass_draws?: boolean;
  rule: Rule;
  /** Whether nobody named the rule. */
  rule_assumed?: boolean;
  size: Size;
  /** The answer for the opponent after a pass; `Outcome::Over` if that pass ends the game. */
  threat: BareAnswer;
  to_move: Color;
  /** The moves that a limit left undecided. */
  unknown: Array<Point>;
  /** The `defences` that were found to win. */
  winning: Array<Point>;
};

/** A setting that would mend an `Error` or settle a `Warning`. Each front end names it in its own way. As JSON it is a word such as `"to_move"`. */
export type Hint = "rule" | "size" | "to_move" | "from" | "encoding" | "rows_down" | "lines" | "skip_i" | "swap_signs" | "output_encoding" | "at_start";

/** One game of a file, or why it cannot be read. */
export type GameSummary = {
  answer?: Array<Point>;
  black?: string;
  cause?: string;
  date?: string;
  error?: string;
  event?: string;
  hints?: Array<Hint>;
  id?: unknown;
  index: number;
  line?: number;
  moves?: number;
  part: number;
  recorded?: string;
  rejected_fifths?: Array<Point>;
  task?: string;
  title?: string;
  white?: string;
};

/** The games of a file. */
export type Games = {
  games: Array<GameSummary>;
};

/** A move that renju forbids Black. Where several apply, the first listed here is named. */
export type Foul = "overline" | "double-four" | "double-three";

/** Who played a game, where and when, as its file says. */
export type GameInfo = {
  /** Who had the black stones. */
  black?: string;
  /** The date, as written. */
  date?: string;
  /** The tournament or league. */
  event?: string;
  /** Who had the white stones. */
  white?: string;
};

/** One of the 26 openings of renju. */
export type NamedOpening = {
  code: string;
  name: string;
};

/** Where a game has a position. */
export type Reached = {
  /** After so many of its moves. */
  after: number;
  /** What turns the position into the game's, such as `identity` or `rotate-90`. */
  symmetry: string;
};

export type Reason = "row" | "overline" | "double-four" | "double-three" | "occupied" | "full-board" | "passes" | "resignation";

/** A game's result. As text and JSON it is `black`, `white` or `draw`. */
export type GameResult = "black" | "white" | "draw";

/** The referee's answer, with what the page needs to show it. */
export type Judged = {
  /** The deciding move's number, from 1; 0 if the set-up position was already decided. */
  at?: number;
  /** Black's set-up stones. This and the next two are absent if Black begins on an empty board. */
  black?: Array<Point>;
  /** Present, and true, if the board decides the game otherwise than the file claims. */
  contradicted?: boolean;
  /** In an unfinished game of renju, the points that would be fouls for Black. */
  forbidden?: Record<string, Foul>;
  /** For each foul, the two ends of each of its lines. */
  foul_lines?: Record<string, Array<[Point, Point]>>;
  /** The players, event and date, if the file names any of them. */
  info?: GameInfo;
  /** The whole main line, also what was played after the end. */
  moves: Array<Move>;
  /** The one of the 26 that a game of renju begins with. As JSON it has a `code` and a `name`. */
  opening?: NamedOpening;
  /** After `with_procedure`, whether the record showed anything of it. Set-up stones have no order. */
  opening_checked?: boolean;
  /** The first breach of that procedure, in words. It does not change the result. */
  opening_fault?: string;
  opening_in_chinese?: string;
  /** Where the game has a position that was sought in it. */
  reached?: Reached;
  /** What ended the game. */
  reason?: Reason;
  /** The result that the file claims. */
  recorded?: GameResult;
  /** `black`, `white`, `draw` or `unfinished`, by the board alone. */
  result: "black" | "white" | "draw" | "unfinished";
  /** The stones of the winning row. */
  row?: Array<Point>;
  /** The rule that was applied. */
  rule: Rule;
  /** Present, and true, if nobody named the rule. */
  rule_assumed?: boolean;
  /** The board's size. */
  size: Size;
  /** For a puzzle, what its book asks for. */
  task?: string;
  /** For a puzzle, its title. */
  title?: string;
  /** The side to move before `moves`. */
  to_move?: Color;
  /** White's set-up stones. */
  white?: Array<Point>;
};

export type Lost = {
  /** Its name in the Rust type `Loss`, such as `Players`. */
  kind: string;
  /** As a phrase in English. */
  text: string;
};

/** What a format cannot hold of a tree. */
export type Losses = {
  /** Whether a .lib has text in UTF-8, which RenLib does not show. */
  is_unreadable: boolean;
  losses: Array<Lost>;
};

/** What a move threatens: the first of these that applies. */
export type Makes = "five" | "four" | "three" | "vcf" | "quiet";

/** What one move is worth to the player who makes it. */
export type Worth = {
  /** What the atlas says for its player, counted from before the move, if it holds the position after it. */
  atlas?: AtlasClaim;
  /** Its player's chances, if the result is unknown and the move was weighed. The line begins with it. */
  estimate?: Estimate;
  /** What it threatens, unless the search for a win by fours was too long to finish. */
  makes?: Makes;
  /** The move. */
  move: Point;
  /** Where games were counted, in how many the move followed the position. The solver counts none. */
  played?: number;
  /** For a win or loss, the length of the proof found, counted from before the move. */
  plies?: number;
  /** What is proved of it. */
  result: Outcome;
  /** Its player's points in those games: 1 for a win, and a half for a draw. */
  scored?: number;
  /** Whether `plies` is proved the least. */
  shortest: boolean;
  /** How many of those games have no result, on the board or in the file. */
  unfinished?: number;
};

/** A problem with its table of moves. As JSON it has the keys of both. */
export type MovesReport = {
  /** As in an `Answer`. */
  atlas?: AtlasClaim;
  /** The moves worth playing, best first: proved wins, and then by estimate. No two are mirror images. */
  best: Array<Point>;
  /** How many plies ahead the search has looked, if that was limited. */
  depth?: number;
  /** Where games were counted, how many of them reach the position. */
  games?: number;
  mode: Mode;
  /** By column and then row. A game that is over has none. */
  moves: Array<Worth>;
  /** Wall time in milliseconds. */
  ms: number;
  /** The number of positions searched. */
  nodes: number;
  rule: Rule;
  /** Whether nobody named the rule. */
  rule_assumed?: boolean;
  size: Size;
  to_move: Color;
  /** With `MoveFilter::wins`, those found, by column and then row. */
  wins?: Array<Point>;
};

export type Info = {
  answer?: Array<Point>;
  black?: string;
  date?: string;
  event?: string;
  id?: unknown;
  recorded?: string;
  rejected_fifths?: Array<Point>;
  task?: string;
  title?: string;
  white?: string;
};

export type Position = {
  black: Array<Point>;
  rule: Rule;
  size: Size;
  to_move: Color;
  white: Array<Point>;
};

/** A game for the page: all of it, or the first nodes of a `library`. */
export type Opened = {
  /** The encoding of a .lib's text. */
  code_page?: string;
  hints: Array<Array<Hint>>;
  info: Info;
  library?: number;
  nodes: Array<SentNode>;
  rule_assumed: boolean;
  start: Position;
  warnings: Array<string>;
};

export type PlayedMove = {
  /** The other points that the position's symmetry makes the same move. */
  images: Array<Point>;
  move: Point;
  played: number;
  /** Its player's points: 1 for a win, and a half for a draw. */
  scored: number;
  /** The games that have no result. */
  unfinished: number;
};

/** What was played from a position, in any order of moves and mirrored. */
export type PlayedMoves = {
  /** How many games reach it. */
  games: number;
  /** The commonest first. A move stands for its mirror images too. */
  moves: Array<PlayedMove>;
};

/** How a position stands to a proof. */
export type ProofState = "attack" | "defence" | "won" | "outside";

/** What a proof says about one position. */
export type ProofStep = {
  /** The rest of the game, with the most stubborn defence. */
  line: Array<Move>;
  /** The loser's moves that need an answer of their own, the most stubborn first. */
  replies: Array<Move>;
  /** Whose turn it is, if the position belongs to the proof. */
  state: ProofState;
};

/** What a marked move did. */
export type MarkKind = "allowed-win" | "missed-win" | "reversed" | "hastened-loss";

/** What is known of a mark's better moves. */
export type Merit = "wins" | "defends" | "unrefuted" | "pass-draws";

/** A turning point. */
export type Mark = {
  /** The numbers of the player's next moves that missed a win too. They have no marks of their own. */
  again?: Array<number>;
  /** What to play instead, by column and then row; empty if nothing better was found. */
  better: Array<Point>;
  /** What the move did. */
  kind: MarkKind;
  /** What is known of the `better` moves. */
  merit: Merit;
  /** Whether the move is proved to have changed the result. If not, half of it rests on a win that was only not found: the game may have been lost before a move that allowed a win, and may still be won after one that missed it. */
  proved: boolean;
  /** The line by which the opponent would have won after a pass, if the move lets it win and such a line was found. */
  threat?: Array<Move>;
  /** For `MarkKind::HastenedLoss`, the plies within which the better moves leave no win. */
  within?: number;
};

/** A move that is estimated to be much worse than another. Nothing of it is proved. */
export type Slip = {
  /** What to play instead, the best first. */
  better: Array<Point>;
  /** By how much its player's expected score falls. */
  lost: number;
};

/** What is known about one move. */
export type Note = {
  /** What the atlas says for its player before it, as `before` has it too. */
  atlas?: AtlasClaim;
  /** The answer for the position before it. */
  before: BareAnswer;
  /** Who played it. */
  color: Color;
  /** Who is proved to have had a forced win before it, by `before` or by the moves around it. */
  forced_win?: Color;
  /** Why it is a turning point, if it is one. */
  mark?: Mark;
  /** The move. */
  move: Move;
  /** The move's number, from 1. */
  number: number;
  /** With `Options::estimate`, Black's expected score before it, from 0 to 1. It is exactly 0, 0.5 or 1 only where that is proved. */
  score?: number;
  /** What it seems to give away, if that is much and it has no mark. */
  slip?: Slip;
};

/** A game with its review. As JSON it has the keys of the judgement and of the review. */
export type ReviewReport = {
  /** The deciding move's number, from 1; 0 if the set-up position was already decided. */
  at?: number;
  /** Black's set-up stones. This and the next two are absent if Black begins on an empty board. */
  black?: Array<Point>;
  /** Present, and true, if the board decides the game otherwise than the file claims. */
  contradicted?: boolean;
  /** The game was *dead* after this many moves: from there on every position is proved drawn. */
  drawn_from?: number;
  /** In an unfinished game of renju, the points that would be fouls for Black. */
  forbidden?: Record<string, Foul>;
  /** The players, event and date, if the file names any of them. */
  info?: GameInfo;
  /** Whether the review was cancelled. */
  interrupted?: boolean;
  /** For an unfinished game, the answer for its last position. */
  last?: BareAnswer;
  /** The whole main line, also what was played after the end. */
  moves: Array<Move>;
  /** One for each move, up to the deciding one. */
  notes: Array<Note>;
  /** The one of the 26 that a game of renju begins with. As JSON it has a `code` and a `name`. */
  opening?: NamedOpening;
  /** After `with_procedure`, whether the record showed anything of it. Set-up stones have no order. */
  opening_checked?: boolean;
  /** The first breach of that procedure, in words. It does not change the result. */
  opening_fault?: string;
  /** Where the game has a position that was sought in it. */
  reached?: Reached;
  /** What ended the game. */
  reason?: Reason;
  /** The result that the file claims. */
  recorded?: GameResult;
  /** `black`, `white`, `draw` or `unfinished`, by the board alone. */
  result: "black" | "white" | "draw" | "unfinished";
  /** The stones of the winning row. */
  row?: Array<Point>;
  /** The rule that was applied. */
  rule: Rule;
  /** Present, and true, if nobody named the rule. */
  rule_assumed?: boolean;
  /** The board's size. */
  size: Size;
  /** For a puzzle, what its book asks for. */
  task?: string;
  /** For a puzzle, its title. */
  title?: string;
  /** The side to move before `moves`. */
  to_move?: Color;
  /** So many notes, from the first on, had not had their whole search by then. They hold only the marks that are proved. */
  unsearched?: number;
  /** White's set-up stones. */
  white?: Array<Point>;
};

export type Choices = {
  add_two: boolean;
  /** The most fifth moves that may be declared, or 0. */
  declarable: number;
  /** What may be offered as a fifth move. */
  offerable: Array<Point>;
  /** How many offers are still due. */
  offers_due: number;
  /** The side of the central square that it must keep out of. */
  outside?: number;
  pass: boolean;
  pick: boolean;
  /** Where a stone may be placed. */
  places: Array<Point>;
  swap: boolean;
  /** The side of the central square that it must be in. */
  within?: number;
};

export type Actor = "user" | "goren" | "nobody";

/** How a game against goren stands. */
export type Seated = {
  /** The colour that the user holds now. */
  as: Color;
  can_take_back: boolean;
  /** What the procedure allows now, unless it leaves an ordinary move. */
  choices?: Choices;
  /** goren's name as a player. */
  goren: string;
  /** goren's level. */
  level: number;
  moves: Array<Move>;
  /** The fifth moves on offer. */
  offers: Array<Point>;
  opening?: string;
  /** Those that were offered and not picked. */
  rejected_fifths: Array<Point>;
  /** What goren has done in the opening since the user last acted. */
  replies: Array<string>;
  resigned?: Color;
  /** What the next request needs beside the moves. It is the value of the SGF property `SITTING`. */
  sitting: string;
  /** Who acts next. */
  turn: Actor;
};

/** What a learner is to find. */
export type Solution = {
  /** Whether the book's answer is the same, if it has one and that is known. */
  key_agrees: boolean | null;
  /** A line of play, or all the points that are asked for. It is empty if it is not known. */
  moves: Array<Move>;
  ms: number;
  /** Whether the task can be met, unless that is open. */
  sound: boolean | null;
  /** For the kind `stones`, how many are allowed. */
  stones: number | null;
  /** Whether `moves` are only the book's word. */
  unchecked: boolean;
};

/** One move of a line, with what it does. */
export type Step = {
  /** Who plays it. */
  color: Color;
  /** The blocks that Black would need, if each is a foul. */
  forbidden?: Record<string, Foul>;
  /** Whether it is the only move that does not lose at once. */
  forced?: boolean;
  /** What it threatens, unless the search for a win by fours was too long to finish. */
  makes?: Makes;
  /** The move. */
  move: Move;
};

/** Who wins, and how. */
export type Solved = {
  /** In `Mode::Full`, what the atlas says for the side to move, if it holds the position and the search has not proved it in a moment. */
  atlas?: AtlasClaim;
  /** What `Options::book` has to do with this win, loss or draw. */
  book?: InBook;
  /** If it was asked for, the proof of a win or loss, or the certificate of a draw. */
  certificate?: unknown;
  /** How many plies ahead the search has looked, if that was limited. */
  depth?: number;
  /** With `Options::estimate`, the chances of the side to move if the result is unknown. */
  estimate?: Estimate;
  /** A main line with stubborn defence, ending in the winning row. Unless the shortest is sought, it lacks the fours by which the defender only delays, and may be shorter than `plies`. */
  line: Array<Move>;
  mode: Mode;
  /** The winning first move, or with `Options::all` all of them, by column and then row. */
  moves: Array<Point>;
  /** Wall time in milliseconds. */
  ms: number;
  /** The number of positions searched. */
  nodes: number;
  /** Whether the last move was a pass, so that the side to move can draw by passing too. */
  pass_draws?: boolean;
  /** For a win or loss, the length of the longest line of the proof found. */
  plies?: number;
  /** For a win or loss, the number under which its proof is held. */
  proof?: number;
  /** What is known for the side to move. */
  result: Outcome;
  rule: Rule;
  /** Whether nobody named the rule. */
  rule_assumed?: boolean;
  /** Within the mode, nobody wins in this many plies or fewer. */
  ruled_out: number;
  /** Whether `plies` is proved the least. */
  shortest: boolean;
  size: Size;
  /** What each move of the main line makes. */
  steps: Array<Step>;
  to_move: Color;
  /** With `Options::all`, the first moves that a limit left undecided. */
  undecided?: Array<Point>;
};

/** What each move of a line makes. */
export type Steps = {
  steps: Array<Step>;
};

/** What a proof claims, and what its check found. */
export type VerifyReport = {
  /** The claim is about that position straight after a pass, when another would draw. */
  after_pass?: boolean;
  /** What is claimed: `win` or `draw`. */
  claim: "win" | "draw";
  /** The moves that lead to where it fails. */
  line?: Array<Move>;
  /** The length of its longest line, if it holds and claims a win. */
  plies: number | null;
  /** The position that the claim is about. */
  position: Position;
  /** Where and why it fails, in words. */
  reason?: string;
  /** The rule of its position. */
  rule: Rule;
  /** The board's size. */
  size: Size;
  /** Whether the proof holds. */
  valid: boolean;
  /** Who is claimed to win, unless a draw is claimed. */
  winner: Color | null;
};

/** The moves that seem best. Nothing of it is proved. */
export type Weighed = {
  /** The best first, without mirror images. Each move is the first of its estimate's line. */
  best: Array<Estimate>;
};

/** What each route answers. */
export type Answers = {
  archive: HeldArchive;
  attempt: Attempt;
  audit: AuditReport;
  branch: Branch;
  choose: Chosen;
  defend: DefendReport;
  games: Games;
  judge: Judged;
  losses: Losses;
  moves: MovesReport;
  open: Opened;
  played: PlayedMoves;
  proof: ProofStep;
  record: Opened;
  review: ReviewReport;
  sitting: Seated;
  solution: Solution;
  solve: Solved;
  steps: Steps;
  verify: VerifyReport;
  weigh: Weighed;
};

/** How a running `Analyst::audit` stands. */
export type AuditProgress = {
  /** The positions that have had their turn in this round. */
  done: number;
  /** Wall time so far, in milliseconds. */
  ms: number;
  /** The number of positions in the searches that have ended. */
  nodes: number;
  /** 0 while the book is read, 1 while every position gets a cheap search, and 2 while those that are left get the full limit. */
  round: number;
  /** How many there are. It may grow. */
  total: number;
};

/** How a running `Analyst::defend` stands. */
export type DefenceProgress = {
  /** The number of moves that are proved to hold or to lose. */
  done: number;
  /** Wall time so far, in milliseconds. */
  ms: number;
  /** The number of positions in the searches that have ended. */
  nodes: number;
  /** The number of legal points. */
  total: number;
};

/** How a running search stands. */
export type Progress = {
  /** As the answer will have it. */
  atlas?: AtlasClaim;
  /** During a round over `Options::hints`: how many of its positions have had their turn, and how many there are. */
  hinted?: [number, number];
  /** The line that the search is working on. */
  line: Array<Move>;
  /** Wall time so far, in milliseconds. */
  ms: number;
  /** The number of positions searched so far. */
  nodes: number;
  /** The length of the best win or loss so far. */
  plies?: number;
  /** At the first defence in `line`: how many replies are refuted, and how many need it. */
  replies?: [number, number];
  /** `Outcome::Unknown`, or the win or loss that is proved and being shortened. */
  result: Outcome;
  /** No win is this short or shorter; 0 if nothing is ruled out yet. */
  ruled_out: number;
};

/** How a running `Analyst::review` stands. */
export type ReviewProgress = {
  /** The number of notes whose position has been searched. */
  done: number;
  /** The note that is new or has changed. */
  note: Note;
  /** The number of notes. */
  total: number;
};

/** What each search reports on its way. */
export type Progresses = {
  audit: AuditProgress;
  defend: DefenceProgress;
  moves: Progress;
  review: ReviewProgress;
  solve: Progress;
  weigh: Weighed;
};

/** A refusal. As JSON it is `error`, with `hints` if a setting might mend it, and for a file the `cause` and `line`, by which the page words it in its own language. */
export type Refusal = {
  cause?: string;
  error: string;
  hints?: Array<Hint>;
  line?: number;
};
