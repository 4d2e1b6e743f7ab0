import Goren.Look
/-!
Zones, without the passes that they belong to. Each point has a *tolerance*: it is outside the zones
of that many of the innermost open passes. A check of one board then speaks for every board that is
*near* it: one with extra stones of the loser, of which at most `n` have a tolerance of `n` or less.
This is "Why that is enough" in docs/proofs.md.
-/
namespace Goren

abbrev Tolerance := Point → Nat

def Near (loser : Color) (t : Tolerance) (checked b : Board) : Prop :=
  ∃ extra : List Point, (∀ n, extra.countP (t · ≤ n) ≤ n) ∧
    ∀ p, b p = checked p ∨ (p ∈ extra ∧ checked p = .free ∧ b p = .stone loser)

variable {rule : Rule} {c : Color} {t t' : Tolerance} {checked b : Board}

theorem Near.refl : Near c t b b := ⟨[], by simp, fun _ => .inl rfl⟩

theorem Near.adds (h : Near c t checked b) : b.Adds checked c := by
  obtain ⟨_, _, h⟩ := h
  exact fun p => (h p).imp id And.right

/-- No extra stone lies in the innermost zone. -/
theorem Near.same (h : Near c t checked b) {p} (zone : t p = 0) : b p = checked p := by
  obtain ⟨extra, few, h⟩ := h
  have := List.countP_eq_zero.1 (Nat.le_zero.1 (few 0)) p
  grind

theorem Near.mono (h : Near c t checked b) (le : ∀ p, t p ≤ t' p) : Near c t' checked b := by
  obtain ⟨extra, few, h⟩ := h
  exact ⟨extra, fun n => Nat.le_trans (List.countP_mono_left (by grind)) (few n), h⟩

theorem Near.put (h : Near c t checked b) (p mover) : Near c t (checked.put p mover) (b.put p mover) := by
  obtain ⟨extra, few, h⟩ := h
  exact ⟨extra, few, by grind [Board.put]⟩

/-- A reply outside the zone of a pass is one more extra stone under that pass. -/
theorem Near.skip (h : Near c t checked b) (inner : ∀ p, t p ≤ t' p - 1) {r} (outside : t' r ≠ 0)
    (free : b r = .free) : Near c t' checked (b.put r c) := by
  obtain ⟨extra, few, h⟩ := h
  refine ⟨r :: extra, fun n => ?_, by grind [Board.put]⟩
  have : extra.countP (t' · ≤ n) ≤ extra.countP (t · ≤ n - 1) := List.countP_mono_left (by grind)
  have := few (n - 1)
  grind

def Board.frees (b : Board) (a : Point) (d : Direction) : Nat :=
  (window a d).countP (b · = .free)

/-- Rule 3: `c` cannot win in this window at once, nor make a four in it of extra stones. -/
def CalmAt (rule : Rule) (c : Color) (t : Tolerance) (b : Board) (a : Point) (d : Direction) : Prop :=
  (∀ q ∈ window a d, b q = .free ∨ b q = .stone c) → ∀ q ∈ window a d, b q = .free →
    t q ≤ b.frees a d - 2 ∧ (b.frees a d = 1 → b.allows rule c a d = false)

/-- Every window is calm, but perhaps for those through the `recent` stones. -/
def Calm (rule : Rule) (c : Color) (t : Tolerance) (b : Board) (recent : List Point) : Prop :=
  ∀ a d, (∃ r ∈ recent, r ∈ window a d ∧ b r = .stone c) ∨ CalmAt rule c t b a d

theorem CalmAt.mono {a d} (h : CalmAt rule c t b a d) (le : ∀ p, t' p ≤ t p) : CalmAt rule c t' b a d :=
  fun isOpen q mem free => (h isOpen q mem free).imp (Nat.le_trans (le q)) id

theorem Calm.mono {recent} (h : Calm rule c t b recent) (le : ∀ p, t' p ≤ t p) : Calm rule c t' b recent :=
  fun a d => (h a d).imp id (·.mono le)

theorem Calm.no_win (calm : Calm rule c t checked []) (near : Near c t checked b) {p} (free : b p = .free) :
    b.wins rule c p = false := by
  refine Bool.eq_false_iff.2 fun wins => ?_
  obtain ⟨a, d, mem, stones, allows⟩ := Board.window_of_wins wins
  have fills (q) : (b q).Fills (checked q) := (near.adds q).imp id And.left
  obtain ⟨extra, few, h⟩ := near
  have calm := (calm a d).resolve_left (by simp) (by grind)
  -- Every free point of the window is `p` or an extra stone, and there are too few of those.
  let n := checked.frees a d
  have : (window a d).filter (checked · = .free) ⊆ p :: extra.filter (t · ≤ n - 2) := by
    intro q hq
    simp only [List.mem_filter, decide_eq_true_eq, List.mem_cons] at hq ⊢
    have := (calm q hq.1 hq.2).1
    grind
  have most := List.Nodup.length_le_of_subset ((window_nodup a d).filter _) this
  simp only [List.length_cons, ← List.countP_eq_length_filter] at most
  have wasFree : checked p = .free := by grind
  have least : 0 < n := List.countP_pos_iff.2 ⟨p, mem, by simpa using wasFree⟩
  have := few (n - 2)
  have barred := (calm p mem wasFree).2 (by change n ≤ _ at most; omega)
  simp [Board.allows, Rule.accepts_earlier (fills _) (fills _) allows] at barred

private theorem CalmAt.put {a d p} (h : CalmAt rule c t b a d) (free : b p = .free) (away : p ∉ window a d)
    (mover) : CalmAt rule c t (b.put p mover) a d := by
  have same : ∀ q ∈ window a d, b.put p mover q = b q := by grind [Board.put]
  have frees : (b.put p mover).frees a d = b.frees a d := List.countP_congr (by grind)
  have allows : (b.put p mover).allows rule c a d → b.allows rule c a d :=
    Rule.accepts_earlier (b.put_fills free _) (b.put_fills free _)
  intro isOpen q mem isFree
  have := h (by grind) q mem (by grind)
  grind

theorem Calm.reply {r} (h : Calm rule c t b []) (free : b r = .free) : Calm rule c t (b.put r c) [r] := by
  intro a d
  by_cases mem : r ∈ window a d
  · exact .inl ⟨r, .head _, mem, by simp [Board.put]⟩
  · exact .inr (((h a d).resolve_left (by simp)).put free mem c)

theorem Calm.attack {w : Color} {p recent} (h : Calm rule w.other t b recent) (free : b p = .free) :
    Calm rule w.other t (b.put p w) recent := by
  intro a d
  by_cases mem : p ∈ window a d
  · exact .inr fun isOpen => by simpa [Board.put] using isOpen p mem
  · exact (h a d).imp (by grind [Board.put]) (·.put free mem w)

/-- A window without a stone can take three. -/
theorem Calm.of_stones {stones : List Point} (all : ∀ p, b p = .stone c → p ∈ stones) (low : ∀ p, t p ≤ 3) :
    Calm rule c t b stones := by
  refine fun a d => Classical.or_iff_not_imp_left.2 fun none isOpen q _ _ => ?_
  have : b.frees a d = (window a d).length := List.countP_eq_length.2 (by grind)
  simp [this, window, span, low]

/-- The windows through a stone can be settled from its line. -/
theorem CalmAt.of_line {r a d} (stone : b r = .stone c) (mem : r ∈ window a d) (low : ∀ p, t p ≤ 3)
    (quiet : (b.line r c d).fours rule c = [])
    (tight : ∀ n < 3, ∀ i ∈ (b.line r c d).tight c n, t (r.step d i) ≤ n) : CalmAt rule c t b a d := by
  obtain ⟨j, _, _, rfl⟩ := mem_window.1 mem
  generalize hl : b.line (a.step d j) c d = l at quiet tight
  have cell (i k : Int) (h : k = j + i ∧ -1 ≤ k ∧ k ≤ 5) : l i = b (a.step d k) := by
    simp only [← hl, Board.line, Point.step_step]
    grind
  intro isOpen q hq free
  obtain ⟨k, _, _, rfl⟩ := mem_window.1 hq
  have lineOpen : l.isOpen c (-j) := by
    simp only [Line.isOpen, decide_eq_true_eq, mem_span]
    exact fun i _ => cell i (j + i) (by omega) ▸ isOpen _ (mem_window.2 ⟨j + i, by omega, by omega, rfl⟩)
  have frees : l.frees (-j) = b.frees a d := by
    rw [Board.frees, window, List.countP_map]
    exact List.countP_congr fun i hi => by simp [cell (-j + i) i (by grind)]
  constructor
  · by_cases small : b.frees a d - 2 < 3
    · have := tight _ small (k - j) (by
        simp only [Line.tight, List.mem_filter, mem_span, Bool.and_eq_true, List.any_eq_true, mem_starts,
          decide_eq_true_eq, beq_iff_eq]
        exact ⟨by omega, cell (k - j) k (by omega) ▸ free, -j, ⟨by omega, lineOpen, by rw [frees]⟩, by omega⟩)
      rwa [Point.step_step, show j + (k - j) = k by omega] at this
    · have := low (a.step d k)
      omega
  · intro one
    have := List.filter_eq_nil_iff.1 quiet (-j) (mem_starts.2 (by omega))
    rw [cell (-j - 1) (-1) (by omega), cell (-j + 5) 5 (by omega)] at this
    simpa [lineOpen, frees, one, Board.allows] using this

end Goren
