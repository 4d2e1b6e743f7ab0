import Goren.Basic
import Goren.Draw.Blocking
/-! When a defender cannot lose: by a step of the plain rules, or by a plan that holds. -/
namespace Goren.Draw

/-- `c` is the defender. -/
structure Defence where
  rule : Rule
  size : Nat
  c : Color

/-- With `toMove` to move, the attacker has no win within `n` plies. -/
def Defence.Lasts (x : Defence) (toMove : Color) (n : Nat) (b : Board) : Prop :=
  ∀ m ≤ n, ∀ passed, ¬WinsWithin x.c.other m (.goesOn ⟨x.rule, x.size, b, toMove, passed⟩)

variable {x : Defence} {n : Nat} {b : Board}

theorem Defence.Lasts.pass (h : x.Lasts x.c.other n b) : x.Lasts x.c n b := by
  rintro (_ | m) le passed wins <;> simp only [WinsWithin, Color.ne_other, if_false] at wins
  have := wins .pass
  cases passed
  · exact h m (by omega) true this
  · simp [Position.play, WinsWithin] at this

theorem Defence.Lasts.stone {p} (legal : b.IsLegal x.rule x.c p)
    (h : b.wins x.rule x.c p ∨ x.Lasts x.c.other n (b.put p x.c)) : x.Lasts x.c n b := by
  rintro (_ | m) le passed wins <;> simp only [WinsWithin, Color.ne_other, if_false] at wins
  have := wins (.place p)
  simp only [Position.play, legal.1, legal.2, ne_eq, not_true, if_false, Bool.false_eq_true] at this
  split at this
  · simp [WinsWithin] at this
  split at this
  · simp [WinsWithin] at this
  · exact h.resolve_left ‹_› m (by omega) false this

theorem not_wins_after_pass {rule size c m} :
    ¬WinsWithin c.other m (.goesOn ⟨rule, size, b, c, true⟩) := by
  cases m <;> simp only [WinsWithin, Color.ne_other, if_false, not_false_eq_true]
  exact fun wins => by simpa [Position.play, WinsWithin] using wins .pass

theorem Defence.Lasts.attacks (quiet : ∀ a, b a = .free → b.wins x.rule x.c.other a = false)
    (h : ∀ a, b.IsLegal x.rule x.c.other a →
      (b.put a x.c.other).isFull x.size ∨ x.Lasts x.c n (b.put a x.c.other)) :
    x.Lasts x.c.other (n + 1) b := by
  rintro (_ | m) le passed wins <;> simp only [WinsWithin, if_true] at wins
  obtain ⟨_ | a, wins⟩ := wins <;> simp only [Position.play, Color.other_other] at wins
  · split at wins
    · simp [WinsWithin] at wins
    · exact not_wins_after_pass wins
  by_cases free : b a = .free
  · cases foul : b.isFoul x.rule x.c.other a <;>
      simp only [free, quiet a free, foul, ne_eq, not_true, if_false, if_true, Bool.false_eq_true] at wins
    · split at wins
      · simp [WinsWithin] at wins
      · exact (h a ⟨free, foul⟩).resolve_left ‹_› m (by omega) false wins
    · simp [WinsWithin] at wins
  · simp [free, WinsWithin] at wins

/-- The attacker could still win in this window. -/
def Defence.isLive (x : Defence) (b : Board) (a : Point) (d : Direction) : Bool :=
  (window a d).all (fun q => b q = .free || b q = .stone x.c.other) && b.allows x.rule x.c.other a d

def Defence.Targets (x : Defence) (b : Board) (T : Point → Prop) : Prop :=
  ∃ a d, x.isLive b a d ∧ ∀ q ∈ window a d, T q

/-- No stone brings a window back to life. -/
theorem Defence.isLive_earlier {p c a d} (free : b p = .free) (h : x.isLive (b.put p c) a d) : x.isLive b a d := by
  simp only [isLive, Bool.and_eq_true, List.all_eq_true] at h ⊢
  exact ⟨by grind [Board.put], Rule.accepts_earlier (b.put_fills free _) (b.put_fills free _) h.2⟩

/-- No point of the zone becomes a foul while the defender plays only there. -/
def Defence.MayPlay (x : Defence) (b : Board) (zone : Point → Prop) : Prop :=
  ∀ later : Board,
    (∀ q, later q = b q ∨ b q = .free ∧ (later q = .stone x.c.other ∨ zone q ∧ later q = .stone x.c)) →
    ∀ p, zone p → later p = .free → later.isFoul x.rule x.c p = false

variable {Z Z' : Point → Prop}

theorem Defence.MayPlay.put {p c} (h : x.MayPlay b Z) (free : b p = .free) (mover : c = x.c.other ∨ Z p ∧ c = x.c) :
    x.MayPlay (b.put p c) Z :=
  fun later reached => h later fun q => by have := reached q; grind [Board.put]

theorem Defence.MayPlay.mono (h : x.MayPlay b Z) (less : ∀ p, Z' p → Z p) : x.MayPlay b Z' :=
  fun later reached p zone => h later (fun q => by have := reached q; grind) p (less p zone)

theorem Defence.MayPlay.legal {p} (h : x.MayPlay b Z) (zone : Z p) (free : b p = .free) : b.IsLegal x.rule x.c p :=
  ⟨free, h b (fun _ => .inl rfl) p zone free⟩

/-- With the attacker to move, a plan on these free points covers every live window. -/
structure Defence.Holds (x : Defence) (n : Nat) (b : Board) (zone : Point → Prop) : Prop where
  free : ∀ p, zone p → b p = .free
  blocks : Blocks n zone (x.Targets b)
  mayPlay : x.MayPlay b zone

theorem Defence.Holds.outside {a} (h : x.Holds n b Z) (free : b a = .free) (away : ¬Z a) :
    x.Holds n (b.put a x.c.other) Z where
  free p zone := by have := h.free p zone; grind [Board.put]
  blocks := h.blocks.weaken (fun _ => id) fun _ ⟨a, d, live, within⟩ => ⟨a, d, isLive_earlier free live, within⟩
  mayPlay := h.mayPlay.put free (.inl rfl)

theorem Defence.Holds.lasts (h : x.Holds n b Z) : x.Lasts x.c.other n b := by
  have : Inhabited Point := ⟨0, 0⟩
  induction n generalizing b Z with
  | zero => intro m le; simp [Nat.le_zero.1 le, WinsWithin]
  | succ n ih =>
    refine .attacks (fun p free => Bool.eq_false_iff.2 fun wins => ?_) fun p ⟨free, _⟩ => .inr ?_
    · -- Its window would be a target with `p` as its only free point.
      have ⟨a, d, _, stones, allows⟩ := Board.window_of_wins wins
      have ⟨block, legal, next⟩ := h.blocks p
      have live : x.isLive b a d := by simp only [isLive, allows, Bool.and_true, List.all_eq_true]; grind
      have now {n Z F} (h : Blocks (α := Point) n Z F) : Blocks 0 Z F := by
        induction n with
        | zero => exact h
        | succ _ ih => exact ih h.shorter
      have := h.free
      have ⟨q, _⟩ := now next (· ∈ window a d) ⟨⟨a, d, live, fun _ => id⟩, by grind⟩
      grind
    have ⟨block, legal, next⟩ := h.blocks p
    have isFree := h.free
    have mayPlay := h.mayPlay.put free (.inl rfl)
    obtain _ | q := block
    · refine .pass (ih ⟨?_, next.weaken (fun _ => id) ?_, mayPlay.mono fun _ => And.left⟩)
      · grind [Board.put]
      · exact fun _ ⟨a, d, live, within⟩ => ⟨⟨a, d, isLive_earlier free live, within⟩, by simp⟩
    have ⟨zone, other⟩ := legal q rfl
    have still : b.put p x.c.other q = .free := by simp [Board.put, other, isFree q zone]
    refine .stone (mayPlay.legal zone still) (.inr (ih (Z := fun r => Z r ∧ r ≠ p ∧ some q ≠ some r)
      ⟨?_, next.map id id (fun _ h => ⟨h, rfl⟩) ?_,
      (mayPlay.put still (.inr ⟨zone, rfl⟩)).mono fun _ => And.left⟩))
    · grind [Board.put]
    · intro _ ⟨a, d, live, within⟩
      refine ⟨(· ∈ window a d), ⟨⟨a, d, isLive_earlier free (isLive_earlier still live), fun _ => id⟩, ?_⟩,
        fun q mem _ => within q mem⟩
      rintro _ ⟨⟩ mem
      have := List.all_eq_true.1 (Bool.and_eq_true _ _ ▸ live).1 q mem
      rw [show (b.put p x.c.other).put q x.c q = .stone x.c from if_pos rfl] at this
      simp at this

end Goren.Draw
