import Goren.Grid
/-! The board that a proof starts from, and the moves that are played on it. -/
namespace Goren

/-- Stones and passes, the latest first. -/
inductive History
  | start
  | stone (p : Point) (c : Color) (earlier : History)
  | pass (earlier : History)

variable {size : Nat}

def History.replay (empty : Grid size) : History → Grid size
  | .start => empty
  | .stone p c earlier => (earlier.replay empty).put p c
  | .pass earlier => earlier.replay empty

def History.stones (c : Color) : History → List Point
  | .start => []
  | .stone p mover earlier => if mover = c then p :: earlier.stones c else earlier.stones c
  | .pass earlier => earlier.stones c

@[specialize] def History.all (test : Point → Bool) : History → Bool
  | .start => true
  | .stone p _ earlier => test p && earlier.all test
  | .pass earlier => earlier.all test

theorem History.mem_stones (small : size ≤ 26) {c p} : ∀ {h : History},
    (h.replay (.empty small)).board p = .stone c → p ∈ h.stones c
  | .start => by grind [replay, Grid.board_empty]
  | .pass earlier => mem_stones small (h := earlier)
  | .stone q mover earlier => by
    have ih := mem_stones small (c := c) (p := p) (h := earlier)
    by_cases free : (earlier.replay (.empty small)).board q = .free
    · simp only [replay, Grid.board_put free, Board.put, stones]
      grind
    · simp only [replay, Grid.put_taken free, stones]
      grind

/-- The last `plies` moves, in the order in which they were played. -/
def History.line (later : List Move := []) : History → (plies : Nat) → List Move
  | .stone p _ earlier, plies + 1 => earlier.line (.place p :: later) plies
  | .pass earlier, plies + 1 => earlier.line (.pass :: later) plies
  | _, _ => later

def Setup.history (s : Setup) : History :=
  s.black.foldr (.stone · .black) (s.white.foldr (.stone · .white) .start)

/-- Whether a grid shows this setup. -/
def Grid.shows (g : Grid size) (s : Setup) : Bool :=
  (points size).all fun p => g.board p = s.board p

theorem Grid.board_of_shows {s : Setup} {g : Grid s.size} (h : g.shows s) : g.board = s.board := by
  funext p
  by_cases on : p.isOn s.size
  · exact of_decide_eq_true (List.all_eq_true.1 h p (mem_points.2 on))
  · simp [board, Setup.board, on]

def Grid.same (a b : Grid size) : Bool := a.bytes == b.bytes

theorem Grid.eq_of_same {a b : Grid size} (h : a.same b) : a = b := by
  rcases a with ⟨⟨a⟩⟩
  rcases b with ⟨⟨b⟩⟩
  obtain rfl : a = b := eq_of_beq h
  rfl

/-- Why a proof is refused. -/
inductive Reason
  | notOpen
  | loserPasses
  | noPass
  | moveOutOfTurn
  | noAnswer
  | illegal (p : Point)
  | opponentWins
  | unsoundPlan (node : Nat)
  | planDoesNotHold (node : Nat)
  | mayBeFoul (p : Point)
  | sharedTurn (node : Nat)
  | noSuchNode (node : Nat)

structure Refusal where
  /-- The moves from the setup to where the proof fails. -/
  line : List Move
  reason : Reason

end Goren
