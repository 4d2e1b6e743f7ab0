import Goren.Look
/-!
Judges a foul, and names the extensions that the verdict rests on. The theorems say which stones
cannot change it: they are rules 4 and 5 of "What goes into a zone" in docs/proofs.md.
-/
namespace Goren

structure Finding where
  holds : Bool
  judged : List Point

/-- One that holds is reason enough; a no rests on them all. -/
@[specialize] def Finding.any (f : Point → Finding) : List Point → Finding
  | [] => ⟨false, []⟩
  | p :: rest =>
    let first := f p
    if first.holds then first else
    let others := any f rest
    if others.holds then others else ⟨false, first.judged ++ others.judged⟩

variable {rule : Rule} {size : Nat}

/-- `Board.foulTo`, given the star of `p`. -/
def Tables.judge (t : Tables rule) (g : Grid size) (p : Point) (star : Star) : Nat → Finding
  | 0 => ⟨false, []⟩
  | depth + 1 =>
    if star.any (·.wins) then ⟨false, []⟩
    else if star.any (·.isFoul) || star.inTwo (·.hasFour) then ⟨true, []⟩
    else if !star.inTwo (!·.extensions.isEmpty) then ⟨false, []⟩
    else
      let after := g.put p .black
      let isAllowed (e : Point) : Finding :=
        let star := t.star after e .black
        let foul := t.judge after e star depth
        ⟨!star.any (·.wins) && !foul.holds, e :: foul.judged⟩
      let threes := directions.map fun d => .any isAllowed ((star.get d).extensions.map (p.step d))
      ⟨2 ≤ threes.countP Finding.holds, threes.flatMap Finding.judged⟩

/-- `Board.isFoul`. Only Black in renju needs the star. -/
@[macro_inline] def Tables.foul (t : Tables rule) (g : Grid size) (c : Color) (p : Point) (star : Star) : Finding :=
  if rule = .renju ∧ c = .black then t.judge g p star levels else ⟨false, []⟩

/-- The two boards are alike within five steps of each of the `centres`. -/
def Board.Agrees (a b : Board) (centres : List Point) : Prop :=
  ∀ p ∈ centres, ∀ d i, -5 ≤ i → i ≤ 5 → a (p.step d i) = b (p.step d i)

theorem Board.Agrees.line {a b : Board} {centres p} (h : a.Agrees b centres) (mem : p ∈ centres) (c) :
    a.line p c = b.line p c := by
  funext d i
  grind [Board.line, Agrees]

private theorem Finding.any_eq {f : Point → Finding} {test : Point → Bool} {a b : Board} {ps : List Point}
    (each : ∀ p ∈ ps, a.Agrees b (f p).judged → (f p).holds = test p)
    (h : a.Agrees b (any f ps).judged) : (any f ps).holds = ps.any test := by
  induction ps with
  | nil => rfl
  | cons p rest ih =>
    have ih := ih fun q hq => each q (.tail _ hq)
    have first := each p (.head _)
    simp only [any, List.any_cons] at h ⊢
    split <;> rename_i h1
    · simp [← first (by simpa [h1] using h), h1]
    · split <;> rename_i h2
      · simp [← ih (by simpa [h1, h2] using h), h2]
      · simp only [h1, h2] at h
        simp [← first fun q hq => h q (by simp [hq]), ← ih fun q hq => h q (by simp [hq]), h1, h2]

/-- `more` is `l` with some more white stones. -/
private def Whiter (more l : Line) : Prop :=
  ∀ i, more i = l i ∨ (l i = .free ∧ more i = .stone .white)

private theorem Whiter.black {more l} (h : Whiter more l) (i) :
    more i = .stone .black ↔ l i = .stone .black := by
  grind [h i]

private theorem Whiter.free {more l} (h : Whiter more l) {i} : more i = .free → l i = .free := by
  grind [h i]

private theorem Whiter.wins {more l} (h : Whiter more l) :
    more.wins .renju .black = l.wins .renju .black := by
  have ends (i j) : Rule.renju.accepts .black (more i) (more j) = Rule.renju.accepts .black (l i) (l j) := by
    simp [Rule.accepts, h.black]
  simp only [Line.wins, ends, h.black]

private theorem Whiter.lacksOnly {more l} (h : Whiter more l) {s n gap} :
    more.lacksOnly s n gap → l.lacksOnly s n gap := by
  simp only [Line.lacksOnly, decide_eq_true_eq, h.black]
  exact fun ⟨a, b, c⟩ => ⟨a, h.free b, c⟩

private theorem Whiter.hasFourFrom {more l} (h : Whiter more l) {s} :
    more.hasFourFrom s → l.hasFourFrom s := by
  simp only [Line.hasFourFrom, decide_eq_true_eq, ne_eq, h.black]
  exact fun ⟨⟨gap, a, b⟩, c⟩ => ⟨⟨gap, a, h.lacksOnly b⟩, c⟩

private theorem Whiter.hasFour {more l} (h : Whiter more l) : more.hasFour → l.hasFour := by
  simp only [Line.hasFour, decide_eq_true_eq]
  exact fun ⟨s, a, b⟩ => ⟨s, a, h.hasFourFrom b⟩

private theorem Whiter.isFoul {more l} (h : Whiter more l) :
    (more.hasOverline || more.hasTwoFours) → (l.hasOverline || l.hasTwoFours) := by
  simp only [Line.hasOverline, Line.hasTwoFours, Bool.or_eq_true, decide_eq_true_eq, h.black]
  exact .imp id fun ⟨s, a, t, b, c, d, e⟩ => ⟨s, a, t, b, c, h.hasFourFrom d, h.hasFourFrom e⟩

private theorem Whiter.extensions {more l} (h : Whiter more l) {i} :
    i ∈ more.extensions → i ∈ l.extensions := by
  simp only [Line.extensions, List.mem_filter, decide_eq_true_eq, ne_eq, h.black]
  exact fun ⟨a, s, b, c, d, e, f, g⟩ => ⟨a, s, b, h.lacksOnly c, h.free d, e, h.free f, g⟩

private theorem judge_sound (t : Tables .renju) (n : Nat) : ∀ (g : Grid size) (p) (b : Board),
    g.board p = .free →
    let found := t.judge g p (t.star g p .black) n
    b.Agrees g.board found.judged →
    ((∀ d, Whiter (b.line p .black d) (g.board.line p .black d)) → b.foulTo p n → found.holds) ∧
    (b.line p .black = g.board.line p .black → found.holds → b.foulTo p n) := by
  induction n with
  | zero => simp [Tables.judge, Board.foulTo]
  | succ n ih =>
    intro g p b free
    have wins (h : ∀ d, Whiter (b.line p .black d) (g.board.line p .black d)) :
        b.wins .renju .black p = g.board.wins .renju .black p := by
      simp only [Board.wins, (h _).wins]
    have wins' (h : b.line p .black = g.board.line p .black) := wins fun _ _ => .inl (by rw [h])
    simp only [Tables.judge, Board.foulTo, t.star_wins]
    simp only [Star.any_eq, Star.inTwo_eq, t.star_get, Look.of]
    split <;> rename_i five
    · exact fun _ => ⟨fun h => by simp [wins h, five], by simp⟩
    split <;> rename_i plain
    · exact fun _ => ⟨by simp, fun h _ => by rw [wins' h, h, plain]; simp [five]⟩
    -- White stones make no overline or four, so only the threes are left.
    have threes (h : ∀ d, Whiter (b.line p .black d) (g.board.line p .black d)) :
        (directions.any (fun d => (b.line p .black d).hasOverline || (b.line p .black d).hasTwoFours) ||
          inTwoLines fun d => (b.line p .black d).hasFour) = false := by
      apply Bool.eq_false_iff.2 fun foul => plain ?_
      rw [Bool.or_eq_true, List.any_eq_true] at foul ⊢
      exact foul.imp (fun ⟨d, a, b⟩ => ⟨d, a, (h d).isFoul b⟩) (inTwoLines_mono fun d => (h d).hasFour)
    split <;> rename_i few
    · refine fun _ => ⟨fun h foul => ?_, by simp⟩
      rw [threes h, Bool.false_or, Bool.and_eq_true] at foul
      rw [inTwoLines_mono (fun d three => ?_) foul.2] at few
      · simp at few
      · obtain ⟨i, mem, -⟩ := List.any_eq_true.1 three
        simpa using List.ne_nil_of_mem ((h d).extensions mem)
    intro agrees
    let test (e) := !(b.put p .black).wins .renju .black e && !(b.put p .black).foulTo e n
    rw [List.countP_map, ← inTwoLines]
    generalize found : (Finding.holds ∘ _) = three
    have three_eq (d) : three d = (g.board.line p .black d).extensions.any fun i => test (p.step d i) := by
      rw [← found, Function.comp, Finding.any_eq (test := test) (a := b) (b := g.board), List.any_map]
      · rfl
      · refine List.forall_mem_map.2 fun i mem h => ?_
        have put := g.board_put free .black
        have h : (b.put p .black).Agrees (g.put p .black).board (p.step d i :: (t.judge (g.put p .black)
            (p.step d i) (t.star (g.put p .black) (p.step d i) .black) n).judged) := fun q hq d i lo hi => by
          simp only [put, Board.put, h q hq d i lo hi]
        have lines := h.line (.head _) .black
        have ⟨up, down⟩ := ih (g.put p .black) (p.step d i) (b.put p .black)
          (put ▸ Board.extension_free mem) fun q hq => h q (.tail _ hq)
        simp only [test, Board.wins, lines,
          Bool.eq_iff_iff.2 ⟨up fun _ _ => .inl (by rw [lines]), down lines⟩]
      · exact fun q hq => agrees q (List.mem_flatMap.2 ⟨_, List.mem_map.2 ⟨d, mem_directions d, rfl⟩, hq⟩)
    constructor
    · intro h foul
      rw [threes h, Bool.false_or, Bool.and_eq_true] at foul
      refine inTwoLines_mono (fun d three => ?_) foul.2
      obtain ⟨i, mem, allowed⟩ := List.any_eq_true.1 three
      exact three_eq d ▸ List.any_eq_true.2 ⟨i, (h d).extensions mem, allowed⟩
    · intro h two
      rw [funext three_eq] at two
      rw [wins' h, h, Bool.and_eq_true, Bool.or_eq_true]
      exact ⟨by simpa using five, .inr two⟩

variable {t : Tables rule} {g : Grid size} {b : Board} {c : Color} {p : Point}

/-- Rule 4: the opponent's stones make no foul of a move, if they keep away from what was judged. -/
theorem Tables.stays_legal (free : g.board p = .free) (adds : b.Adds g.board c.other)
    (agrees : b.Agrees g.board (t.foul g c p (t.star g p c)).judged)
    (legal : (t.foul g c p (t.star g p c)).holds = false) : b.isFoul rule c p = false := by
  by_cases h : rule = .renju ∧ c = .black
  · obtain ⟨rfl, rfl⟩ := h
    simp only [foul, and_self, if_true] at agrees legal
    have := (judge_sound t levels g p b free agrees).1 fun d i => by
      have := adds (p.step d i)
      grind [Board.line, Color.other]
    simpa [Board.isFoul, legal] using this
  · grind [Board.isFoul]

/-- Rule 5: a foul stays one, whatever is put away from it and from what was judged. -/
theorem Tables.stays_foul (free : g.board p = .free)
    (agrees : b.Agrees g.board (p :: (t.foul g c p (t.star g p c)).judged))
    (isFoul : (t.foul g c p (t.star g p c)).holds) : b.isFoul rule c p := by
  by_cases h : rule = .renju ∧ c = .black
  · obtain ⟨rfl, rfl⟩ := h
    simp only [foul, and_self, if_true] at agrees isFoul
    simpa [Board.isFoul] using
      (judge_sound t levels g p b free fun q hq => agrees q (.tail _ hq)).2 (agrees.line (.head _) _) isFoul
  · simp [foul, h] at isFoul

def Tables.isLegal (t : Tables rule) (g : Grid size) (c : Color) (p : Point) : Bool :=
  g.isFree p && !(t.foul g c p (t.star g p c)).holds

theorem Tables.isLegal_iff : t.isLegal g c p ↔ g.board.IsLegal rule c p := by
  simp only [isLegal, Board.IsLegal, Bool.and_eq_true, Grid.isFree_iff, Bool.not_eq_true']
  refine and_congr_right fun free => ⟨stays_legal free (fun _ => .inl rfl) fun _ _ _ _ _ _ => rfl, ?_⟩
  have := stays_foul (t := t) (c := c) free fun _ _ _ _ _ _ => rfl
  grind

end Goren
