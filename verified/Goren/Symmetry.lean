import Goren.Basic
/-! No symmetry changes what wins, or what is a foul. -/
namespace Goren

/-- The three steps of "Symmetries" in docs/proofs.md. -/
structure Symmetry where
  swaps : Bool
  flipsColumn : Bool
  flipsRow : Bool

@[inline] def Symmetry.ofNumber (n : Nat) : Symmetry := ⟨n / 4 % 2 = 1, n % 2 = 1, n / 2 % 2 = 1⟩

def Symmetry.all : List Symmetry := (List.range 8).map ofNumber

@[inline] def Symmetry.apply (m : Symmetry) (size : Nat) (p : Point) : Point :=
  let column := if m.swaps then p.row else p.column
  let row := if m.swaps then p.column else p.row
  ⟨if m.flipsColumn then size - 1 - column else column, if m.flipsRow then size - 1 - row else row⟩

def Symmetry.inverse (m : Symmetry) : Symmetry :=
  if m.swaps then ⟨true, m.flipsRow, m.flipsColumn⟩ else m

def Symmetry.turn (m : Symmetry) : Direction → Direction
  | .across => if m.swaps then .up else .across
  | .up => if m.swaps then .across else .up
  | .rising => if m.flipsColumn = m.flipsRow then .rising else .falling
  | .falling => if m.flipsColumn = m.flipsRow then .falling else .rising

variable (m : Symmetry) (size : Nat)

theorem Symmetry.apply_inverse (p) : m.apply size (m.inverse.apply size p) = p := by
  rcases m with ⟨_ | _, _ | _, _ | _⟩ <;> simp [apply, inverse, Int.sub_sub_self]

theorem Symmetry.apply_inj {p q} : m.apply size p = m.apply size q ↔ p = q := by
  cases p; cases q
  rcases m with ⟨_ | _, _ | _, _ | _⟩ <;> simp [apply] <;> omega

theorem Symmetry.apply_isOn (p) : (m.apply size p).isOn size = p.isOn size := by
  rw [Bool.eq_iff_iff]
  rcases m with ⟨_ | _, _ | _, _ | _⟩ <;> simp [apply, Point.isOn] <;> omega

private theorem turn_turn (d) : m.turn (m.turn d) = d := by
  rcases m with ⟨_ | _, _ | _, _ | _⟩ <;> cases d <;> rfl

private theorem apply_step (p : Point) (d) :
    (∀ i, m.apply size (p.step d i) = (m.apply size p).step (m.turn d) i) ∨
    (∀ i, m.apply size (p.step d i) = (m.apply size p).step (m.turn d) (-i)) := by
  rcases m with ⟨_ | _, _ | _, _ | _⟩ <;> cases d <;>
    simp only [Symmetry.apply, Symmetry.turn, Point.step, Point.mk.injEq, Bool.false_eq_true,
      Bool.true_eq_false, if_true, if_false, true_and, and_true] <;>
    first | (left; intro; first | trivial | omega) | (right; intro; omega)

private theorem inTwoLines_turn (f : Direction → Bool) : inTwoLines (fun d => f (m.turn d)) = inTwoLines f := by
  have := turn_turn m
  rw [Bool.eq_iff_iff, inTwoLines_iff, inTwoLines_iff]
  constructor <;> rintro ⟨d, e, h⟩ <;> exact ⟨m.turn d, m.turn e, by grind⟩

private theorem exists_turn (P : Direction → Prop) : (∃ d, P (m.turn d)) ↔ ∃ d, P d :=
  ⟨fun ⟨_, h⟩ => ⟨_, h⟩, fun ⟨d, h⟩ => ⟨m.turn d, by rwa [turn_turn]⟩⟩

private def reverse (l : Line) : Line := fun i => l (-i)

private theorem reverse_reverse (l) : reverse (reverse l) = l := by
  funext i
  simp [reverse]

/-- What survives a reversal is unchanged by it, since two of them undo each other. -/
private theorem unchanged {test : Line → Bool} (h : ∀ l, test l → test (reverse l)) (l) :
    test (reverse l) = test l :=
  Bool.eq_iff_iff.2 ⟨fun hr => reverse_reverse l ▸ h _ hr, h l⟩

private theorem reverse_at (l) {i j : Int} (h : i + j = 0) : reverse l i = l j := by
  rw [reverse, show -i = j by omega]

private theorem wins_reverse (rule c l) : (reverse l).wins rule c = l.wins rule c := by
  refine unchanged (test := (·.wins rule c)) (fun l => ?_) l
  simp only [Line.wins, decide_eq_true_eq, mem_span, mem_starts]
  refine fun ⟨s, _, stones, ends⟩ => ⟨-4 - s, by omega, fun i _ => stones _ (by omega), ?_⟩
  rw [reverse_at l (j := s + 5) (by omega), reverse_at l (j := s - 1) (by omega)]
  cases rule <;> simp only [Rule.accepts, decide_eq_true_eq] at ends ⊢ <;> grind

private theorem hasOverline_reverse : ∀ l, (reverse l).hasOverline = l.hasOverline := by
  refine unchanged fun l => ?_
  simp only [Line.hasOverline, decide_eq_true_eq, mem_span, mem_starts]
  exact fun ⟨s, _, stones⟩ => ⟨-5 - s, by omega, fun i _ => stones _ (by omega)⟩

private theorem lacksOnly_reverse {l : Line} {s t gap : Int} {n : Nat} (h : s + t + n = 1) :
    l.lacksOnly s n gap → (reverse l).lacksOnly t n (-gap) := by
  simp only [Line.lacksOnly, decide_eq_true_eq, mem_span]
  simp only [reverse, Int.neg_neg]
  exact fun ⟨_, free, stones⟩ => ⟨by omega, free, fun i _ _ => stones _ (by omega) (by omega)⟩

private theorem hasFourFrom_reverse {l : Line} {s} : l.hasFourFrom s → (reverse l).hasFourFrom (-4 - s) := by
  simp only [Line.hasFourFrom, decide_eq_true_eq, mem_span]
  rw [reverse_at l (j := s + 5) (by omega), reverse_at l (j := s - 1) (by omega)]
  exact fun ⟨⟨gap, _, h⟩, a, b⟩ => ⟨⟨-gap, by omega, lacksOnly_reverse (by omega) h⟩, b, a⟩

private theorem hasFour_reverse : ∀ l, (reverse l).hasFour = l.hasFour := by
  refine unchanged fun l => ?_
  simp only [Line.hasFour, decide_eq_true_eq, mem_starts]
  exact fun ⟨s, _, h⟩ => ⟨_, by omega, hasFourFrom_reverse h⟩

private theorem hasTwoFours_reverse : ∀ l, (reverse l).hasTwoFours = l.hasTwoFours := by
  refine unchanged fun l => ?_
  simp only [Line.hasTwoFours, decide_eq_true_eq, mem_starts]
  exact fun ⟨s, _, t, _, _, a, b⟩ =>
    ⟨-4 - t, by omega, -4 - s, by omega, by omega, hasFourFrom_reverse b, hasFourFrom_reverse a⟩

private theorem extension_reverse {l : Line} {i} : i ∈ l.extensions → -i ∈ (reverse l).extensions := by
  simp only [Line.extensions, List.mem_filter, decide_eq_true_eq, mem_span, mem_starts]
  refine fun ⟨_, s, _, h, a, b, c, d⟩ => ⟨by omega, -3 - s, by omega, lacksOnly_reverse (by omega) h, ?_⟩
  rw [reverse_at l (j := s + 4) (by omega), reverse_at l (j := s + 5) (by omega),
    reverse_at l (j := s - 1) (by omega), reverse_at l (j := s - 2) (by omega)]
  exact ⟨c, d, a, b⟩

private theorem extensions_reverse (l : Line) (f : Int → Bool) :
    (reverse l).extensions.any (fun i => f (-i)) = l.extensions.any f := by
  rw [Bool.eq_iff_iff, List.any_eq_true, List.any_eq_true]
  exact ⟨fun ⟨i, a, b⟩ => ⟨-i, reverse_reverse l ▸ extension_reverse a, b⟩,
    fun ⟨i, a, b⟩ => ⟨-i, extension_reverse a, by simpa using b⟩⟩

/-- The board that has on each point what `b` has on its image. -/
def Board.through (b : Board) (m : Symmetry) (size : Nat) : Board := fun p => b (m.apply size p)

theorem Board.through_put (b : Board) (p c) :
    (b.through m size).put p c = (b.put (m.apply size p) c).through m size := by
  funext q
  simp [through, put, m.apply_inj]

/-- The two lines look alike to the rules. -/
private theorem line_through (b : Board) (p c d) :
    let l' := (b.through m size).line p c d
    let l := b.line (m.apply size p) c (m.turn d)
    (∀ rule, l'.wins rule c = l.wins rule c) ∧ l'.hasOverline = l.hasOverline ∧
    l'.hasTwoFours = l.hasTwoFours ∧ l'.hasFour = l.hasFour ∧
    ∀ f : Point → Bool, l'.extensions.any (fun i => f (m.apply size (p.step d i))) =
      l.extensions.any fun i => f ((m.apply size p).step (m.turn d) i) := by
  intro l' l
  obtain h | h := apply_step m size p d
  · have : l' = l := by funext i; simp only [l', l, Board.line, Board.through, h]
    simp [this, h]
  · have : l' = reverse l := by funext i; simp only [l', l, Board.line, Board.through, h, reverse]; grind
    simp only [this, h, wins_reverse, hasOverline_reverse, hasTwoFours_reverse, hasFour_reverse,
      implies_true, true_and]
    exact fun f => extensions_reverse l fun i => f ((m.apply size p).step (m.turn d) i)

theorem Board.through_wins (b : Board) (rule c p) :
    (b.through m size).wins rule c p = b.wins rule c (m.apply size p) := by
  simp only [wins, (line_through m size b p c _).1, mem_directions, true_and, decide_eq_decide]
  exact exists_turn m fun d => (b.line (m.apply size p) c d).wins rule c

private theorem through_foulTo (n) : ∀ (b : Board) p,
    (b.through m size).foulTo p n = b.foulTo (m.apply size p) n := by
  induction n with
  | zero => simp [Board.foulTo]
  | succ n ih =>
    intro b p
    have h := line_through m size b p .black
    let after := b.put (m.apply size p) .black
    have threes (d) := (h d).2.2.2.2 fun e => !after.wins .renju .black e && !after.foulTo e n
    simp only [Board.foulTo, Board.through_put, Board.through_wins, ih, (h _).2.1, (h _).2.2.1, (h _).2.2.2.1]
    congr 2
    · congr 1
      · rw [Bool.eq_iff_iff]
        simp only [List.any_eq_true, mem_directions, true_and]
        exact exists_turn m fun d =>
          (b.line (m.apply size p) .black d).hasOverline || (b.line (m.apply size p) .black d).hasTwoFours
      · exact inTwoLines_turn m fun d => (b.line (m.apply size p) .black d).hasFour
    · exact (congrArg inTwoLines (funext threes)).trans (inTwoLines_turn m fun d =>
        (b.line (m.apply size p) .black d).extensions.any fun i =>
          !after.wins .renju .black ((m.apply size p).step d i) && !after.foulTo ((m.apply size p).step d i) n)

theorem Board.through_isLegal (b : Board) (rule c p) :
    (b.through m size).IsLegal rule c p ↔ b.IsLegal rule c (m.apply size p) := by
  simp only [IsLegal, isFoul, through_foulTo]
  rfl

end Goren
