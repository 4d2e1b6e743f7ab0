import Goren.Rules
/-! Small facts about points, boards and lines. -/
namespace Goren

@[simp, grind =] theorem mem_span {i s : Int} {n : Nat} : i ∈ span s n ↔ s ≤ i ∧ i < s + n := by
  simp only [span, List.mem_map, List.mem_range]
  exact ⟨by omega, fun _ => ⟨(i - s).toNat, by omega⟩⟩

@[simp, grind =] theorem mem_starts {s : Int} {n : Nat} : s ∈ starts n ↔ s ≤ 0 ∧ 0 < s + n := by
  simp only [starts, mem_span]
  omega

@[simp] theorem mem_points {p : Point} {n : Nat} : p ∈ points n ↔ p.isOn n := by
  cases p
  simp [points, Point.isOn]
  grind

@[simp, grind .] theorem mem_directions (d : Direction) : d ∈ directions := by
  cases d <;> simp [directions]

@[simp, grind =] theorem Color.other_other (c : Color) : c.other.other = c := by cases c <;> rfl
@[simp, grind .] theorem Color.other_ne (c : Color) : c.other ≠ c := by cases c <;> decide
@[simp] theorem Color.ne_other (c : Color) : c ≠ c.other := by cases c <;> decide

theorem Color.eq_other {a b : Color} (h : a ≠ b) : a = b.other := by
  cases a <;> cases b <;> simp_all [other]

@[simp] theorem Point.step_zero (p : Point) (d : Direction) : p.step d 0 = p := by
  cases d <;> simp [step]

@[simp] theorem Point.step_step (p : Point) (d : Direction) (i j : Int) :
    (p.step d i).step d j = p.step d (i + j) := by
  cases d <;> simp [step] <;> omega

@[simp] theorem Point.step_inj {p : Point} {d : Direction} {i j : Int} :
    p.step d i = p.step d j ↔ i = j := by
  cases d <;> simp [step] <;> omega

@[simp] theorem Point.step_eq_self {p : Point} {d : Direction} {i : Int} :
    p.step d i = p ↔ i = 0 := by
  simpa using step_inj (p := p) (d := d) (i := i) (j := 0)

theorem inTwoLines_iff {f : Direction → Bool} : inTwoLines f ↔ ∃ d e, d ≠ e ∧ f d ∧ f e := by
  have split (P : Direction → Prop) : (∃ d, P d) ↔ P .across ∨ P .up ∨ P .rising ∨ P .falling :=
    ⟨fun ⟨d, h⟩ => by cases d <;> simp [h], by grind⟩
  simp only [split, inTwoLines, directions, List.countP_cons]
  cases f .across <;> cases f .up <;> cases f .rising <;> cases f .falling <;> simp

theorem inTwoLines_mono {f g : Direction → Bool} (h : ∀ d, f d → g d) :
    inTwoLines f → inTwoLines g := by
  simp only [inTwoLines_iff]
  grind

theorem Board.line_near {b : Board} {p c d} {i : Int} (h : i ≠ 0 ∧ -5 ≤ i ∧ i ≤ 5) :
    b.line p c d i = b (p.step d i) := by
  simp [line, h]

/-- `later` is the same, or a stone has been put on it. -/
def Cell.Fills (later earlier : Cell) : Prop :=
  later = earlier ∨ earlier = .free

/-- No stone turns five running that do not win into five that do. -/
theorem Rule.accepts_earlier {rule : Rule} {c} {x y x' y' : Cell} (hx : x'.Fills x) (hy : y'.Fills y)
    (h : rule.accepts c x' y') : rule.accepts c x y := by
  have := c.other_ne
  cases rule <;> simp only [accepts, Cell.Fills, decide_eq_true_eq] at * <;> grind

theorem Board.put_fills {b : Board} {p c} (h : b p = .free) (q : Point) : (b.put p c q).Fills (b q) := by
  grind [put, Cell.Fills]

/-- Five points running. -/
def window (first : Point) (d : Direction) : List Point :=
  (span 0 5).map (first.step d)

theorem mem_window {a p d} : p ∈ window a d ↔ ∃ i, 0 ≤ i ∧ i < 5 ∧ p = a.step d i := by
  simp [window]
  grind

theorem window_nodup (a d) : (window a d).Nodup := by
  simp [window, span, List.range, List.range.loop, -Point.step_zero]

/-- Whether what lies beyond its ends would let a window win. -/
def Board.allows (b : Board) (rule : Rule) (c : Color) (a : Point) (d : Direction) : Bool :=
  rule.accepts c (b (a.step d (-1))) (b (a.step d 5))

theorem Board.window_of_wins {b : Board} {rule c p} (h : b.wins rule c p) :
    ∃ a d, p ∈ window a d ∧ (∀ q ∈ window a d, q ≠ p → b q = .stone c) ∧ b.allows rule c a d := by
  obtain ⟨d, -, h⟩ := of_decide_eq_true h
  obtain ⟨s, hs, stones, ends⟩ := of_decide_eq_true h
  simp only [mem_span, mem_starts] at hs stones
  refine ⟨p.step d s, d, mem_window.2 ⟨-s, by omega, by omega, ?_⟩, ?_, ?_⟩
  · simp [Int.add_right_neg]
  · intro q hq ne
    obtain ⟨i, _, _, rfl⟩ := mem_window.1 hq
    simp only [Point.step_step, ne_eq, Point.step_eq_self] at ne ⊢
    rw [← stones (s + i) (by omega), line_near (by omega)]
  · rw [line_near (by omega), line_near (by omega)] at ends
    simpa [allows, Int.sub_eq_add_neg] using ends

theorem Board.not_foul_of_wins {b : Board} {rule c p} (h : b.wins rule c p) :
    b.isFoul rule c p = false := by
  have (n : Nat) : b.wins .renju .black p → b.foulTo p n = false := by
    cases n <;> simp +contextual [foulTo]
  grind [isFoul]

theorem Board.extension_free {b : Board} {p d i} (h : i ∈ (b.line p .black d).extensions) :
    b.put p .black (p.step d i) = .free := by
  simp only [Line.extensions, Line.lacksOnly, List.mem_filter, decide_eq_true_eq] at h
  obtain ⟨-, _, -, ⟨-, free, -⟩, -⟩ := h
  simp only [Board.put, Point.step_eq_self]
  grind [Board.line]

def Board.IsLegal (b : Board) (rule : Rule) (c : Color) (p : Point) : Prop :=
  b p = .free ∧ b.isFoul rule c p = false

/-- `more` is `b` with some more stones of `c`. -/
def Board.Adds (more b : Board) (c : Color) : Prop :=
  ∀ p, more p = b p ∨ (b p = .free ∧ more p = .stone c)

end Goren
