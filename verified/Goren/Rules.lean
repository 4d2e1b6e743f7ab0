/-!
# The rules

This file is all that a reader must believe. It follows docs/rules.md, and imports nothing.
`∀ i ∈ list` reads "for each `i` of the list", and `∃ i ∈ list` "for some".
-/
namespace Goren

/-! ## The board -/

inductive Rule | freestyle | standard | renju | caro | caroOverline
  deriving DecidableEq

inductive Color | black | white
  deriving DecidableEq

def Color.other : Color → Color
  | black => white
  | white => black

/-- Columns and rows count from 0 at `a1`. -/
structure Point where
  column : Int
  row : Int
  deriving DecidableEq

@[inline] def Point.isOn (p : Point) (size : Nat) : Bool :=
  0 ≤ p.column ∧ p.column < size ∧ 0 ≤ p.row ∧ p.row < size

/-- `count` numbers running: `span (-1) 3` is -1, 0 and 1. -/
def span (first : Int) (count : Nat) : List Int :=
  (List.range count).map fun (i : Nat) => first + i

def points (size : Nat) : List Point :=
  (span 0 size).flatMap fun column => (span 0 size).map fun row => ⟨column, row⟩

inductive Direction | across | up | rising | falling
  deriving DecidableEq

def directions : List Direction := [.across, .up, .rising, .falling]

/-- The point `i` steps from `p`; backwards if `i` is negative. -/
@[inline] def Point.step (p : Point) (d : Direction) (i : Int) : Point :=
  match d with
  | .across => ⟨p.column + i, p.row⟩
  | .up => ⟨p.column, p.row + i⟩
  | .rising => ⟨p.column + i, p.row + i⟩
  | .falling => ⟨p.column + i, p.row - i⟩

inductive Cell | outside | free | stone (color : Color)
  deriving DecidableEq

abbrev Board := Point → Cell

def Board.put (b : Board) (p : Point) (c : Color) : Board :=
  fun q => if q = p then .stone c else b q

/-- One line through a new stone. The stone is at 0, and its neighbours at -1 and 1. -/
abbrev Line := Int → Cell

/-- A line through `p` once `c` has played there. No rule below looks further than five steps. -/
def Board.line (b : Board) (p : Point) (c : Color) (d : Direction) : Line :=
  fun i => if i = 0 then .stone c else if -5 ≤ i ∧ i ≤ 5 then b (p.step d i) else .outside

/-- Where `count` points running can begin, if the new stone is to be one of them. -/
def starts (count : Nat) : List Int := span (1 - count) count

/-! ## Winning rows -/

/-- Whether five stones running win for `c`, given what lies directly beyond their two ends. -/
def Rule.accepts (rule : Rule) (c : Color) (before after : Cell) : Bool :=
  let overline := before = .stone c ∨ after = .stone c
  let enclosed := before = .stone c.other ∧ after = .stone c.other
  match rule with
  | .freestyle => true
  | .standard => ¬overline
  | .renju => ¬overline ∨ c = .white
  | .caro => ¬overline ∧ ¬enclosed
  | .caroOverline => overline ∨ ¬enclosed

/-- The new stone is one of five running that win. -/
def Line.wins (l : Line) (rule : Rule) (c : Color) : Bool :=
  ∃ s ∈ starts 5, (∀ i ∈ span s 5, l i = .stone c) ∧ rule.accepts c (l (s - 1)) (l (s + 5))

def Board.wins (b : Board) (rule : Rule) (c : Color) (p : Point) : Bool :=
  ∃ d ∈ directions, (b.line p c d).wins rule c

/-! ## Fouls in renju -/

def Line.hasOverline (l : Line) : Bool :=
  ∃ s ∈ starts 6, ∀ i ∈ span s 6, l i = .stone .black

/-- Of the `count` points from `s` on, `gap` is free and the others are black. -/
def Line.lacksOnly (l : Line) (s : Int) (count : Nat) (gap : Int) : Bool :=
  gap ∈ span s count ∧ l gap = .free ∧ ∀ i ∈ span s count, i ≠ gap → l i = .stone .black

/-- One more stone would make exactly five, from `s` on. -/
def Line.hasFourFrom (l : Line) (s : Int) : Bool :=
  (∃ gap ∈ span s 5, l.lacksOnly s 5 gap) ∧ l (s - 1) ≠ .stone .black ∧ l (s + 5) ≠ .stone .black

def Line.hasFour (l : Line) : Bool :=
  ∃ s ∈ starts 5, l.hasFourFrom s

/-- As in `X.XXX.X`. Fives that begin only one point apart are those of `.XXXX.`, a single four. -/
def Line.hasTwoFours (l : Line) : Bool :=
  ∃ s ∈ starts 5, ∃ t ∈ starts 5, s + 2 ≤ t ∧ l.hasFourFrom s ∧ l.hasFourFrom t

/-- The points on which one more stone makes a straight four: either end would make exactly five. -/
def Line.extensions (l : Line) : List Int :=
  (span (-3) 7).filter fun gap =>
    ∃ s ∈ starts 4, l.lacksOnly s 4 gap ∧
      l (s - 1) = .free ∧ l (s - 2) ≠ .stone .black ∧
      l (s + 4) = .free ∧ l (s + 5) ≠ .stone .black

def inTwoLines (test : Direction → Bool) : Bool :=
  2 ≤ directions.countP test

/-- Whether Black on `p` is a foul, with threes tested to `depth` levels. One line never holds two
threes, since all its extensions complete the same three stones. -/
def Board.foulTo (b : Board) (p : Point) : (depth : Nat) → Bool
  | 0 => false
  | depth + 1 =>
    let line := b.line p .black
    let after := b.put p .black
    let hasThree d := (line d).extensions.any fun i =>
      !after.wins .renju .black (p.step d i) && !after.foulTo (p.step d i) depth
    !b.wins .renju .black p &&
      (directions.any (fun d => (line d).hasOverline || (line d).hasTwoFours) ||
        inTwoLines (fun d => (line d).hasFour) ||
        inTwoLines hasThree)

/-- Each level of the test adds a stone, so no board has room for more levels than these. -/
def levels : Nat := 26 * 26

def Board.isFoul (b : Board) (rule : Rule) (c : Color) (p : Point) : Bool :=
  rule = .renju && c = .black && b.foulTo p levels

/-! ## A game -/

structure Position where
  rule : Rule
  size : Nat
  board : Board
  toMove : Color
  /-- The last move was a pass. -/
  afterPass : Bool

inductive Move | pass | place (p : Point)

inductive Game | won (winner : Color) | drawn | goesOn (position : Position)

def Board.isFull (b : Board) (size : Nat) : Bool :=
  ∀ p ∈ points size, b p ≠ .free

/-- The first that applies decides. A move on a taken point, or off the board, loses. -/
def Position.play (now : Position) : Move → Game
  | .pass =>
    if now.afterPass then .drawn
    else .goesOn { now with toMove := now.toMove.other, afterPass := true }
  | .place p =>
    let board := now.board.put p now.toMove
    if now.board p ≠ .free then .won now.toMove.other
    else if now.board.wins now.rule now.toMove p then .won now.toMove
    else if now.board.isFoul now.rule now.toMove p then .won now.toMove.other
    else if board.isFull now.size then .drawn
    else .goesOn { now with board, toMove := now.toMove.other, afterPass := false }

/-- `c` has won, or can force a win within so many plies. A ply is a move by either side. -/
def WinsWithin (c : Color) : Nat → Game → Prop
  | _, .won winner => winner = c
  | _, .drawn => False
  | 0, .goesOn _ => False
  | plies + 1, .goesOn now =>
    if now.toMove = c then ∃ move, WinsWithin c plies (now.play move)
    else ∀ move, WinsWithin c plies (now.play move)

/-- However long the opponent is given, it cannot force a win. -/
def CannotLose (c : Color) (game : Game) : Prop :=
  ∀ plies, ¬WinsWithin c.other plies game

/-! ## What a proof claims -/

structure Setup where
  rule : Rule
  size : Nat
  black : List Point
  white : List Point
  toMove : Color
  afterPass : Bool

def Setup.board (s : Setup) : Board := fun p =>
  if !p.isOn s.size then .outside
  else if p ∈ s.black then .stone .black
  else if p ∈ s.white then .stone .white
  else .free

def Setup.game (s : Setup) : Game :=
  .goesOn { s with board := s.board }

/-- The stones stand on different points of a board, and the game is not over. -/
def Setup.isOpen (s : Setup) : Bool :=
  5 ≤ s.size ∧ s.size ≤ 26 ∧
  (s.black ++ s.white).Nodup ∧ (∀ p ∈ s.black ++ s.white, p.isOn s.size) ∧
  (∀ p ∈ s.black, ¬s.board.wins s.rule .black p) ∧
  (∀ p ∈ s.white, ¬s.board.wins s.rule .white p) ∧
  ¬s.board.isFull s.size

/-- What the checker says of a setup that it accepts. -/
inductive Claim | wins (winner : Color) (plies : Nat) | draw

def Claim.IsTrueOf (claim : Claim) (s : Setup) : Prop :=
  s.isOpen ∧ match claim with
    | .wins winner plies => WinsWithin winner plies s.game
    | .draw => CannotLose .black s.game ∧ CannotLose .white s.game

end Goren
