import Goren.Symmetry
/-! A forced win in which the winner never passes. It speaks of boards alone, and implies `WinsWithin`. -/
namespace Goren

mutual
/-- `w` is to move, and wins within so many plies. -/
def Won (rule : Rule) (w : Color) : Nat → Board → Prop
  | 0, _ => False
  | n + 1, b => ∃ p, b.IsLegal rule w p ∧ (b.wins rule w p ∨ Lost rule w n (b.put p w))

/-- The opponent of `w` is to move, and loses within so many plies. -/
def Lost (rule : Rule) (w : Color) : Nat → Board → Prop
  | 0, _ => False
  | n + 1, b => Won rule w n b ∧
    ∀ p, b.IsLegal rule w.other p → b.wins rule w.other p = false ∧ Won rule w n (b.put p w.other)
end

variable {rule : Rule} {w : Color}

private theorem longer (n : Nat) : ∀ m b, n ≤ m →
    (Won rule w n b → Won rule w m b) ∧ (Lost rule w n b → Lost rule w m b) := by
  induction n with
  | zero => simp [Won, Lost]
  | succ n ih =>
    intro m b h
    obtain ⟨m, rfl⟩ : ∃ k, m = k + 1 := ⟨m - 1, by omega⟩
    have := fun b => ih m b (by omega)
    simp only [Won, Lost]
    grind

theorem Won.mono {n m b} (h : Won rule w n b) (le : n ≤ m) : Won rule w m b := (longer n m b le).1 h
theorem Lost.mono {n m b} (h : Lost rule w n b) (le : n ≤ m) : Lost rule w m b := (longer n m b le).2 h

theorem Won.of_wins {n} {b : Board} {p} (free : b p = .free) (h : b.wins rule w p) (pos : 0 < n) :
    Won rule w n b :=
  Won.mono (n := 1) (by simp only [Won]; exact ⟨p, ⟨free, Board.not_foul_of_wins h⟩, .inl h⟩) pos

/-- If the loser may play `r`, it loses within `n` more plies. -/
def Answered (rule : Rule) (w : Color) (n : Nat) (b : Board) (r : Point) : Prop :=
  b.IsLegal rule w.other r → b.wins rule w.other r = false ∧ Won rule w n (b.put r w.other)

theorem Won.of_lost {last ply} {b : Board} {p} (legal : b.IsLegal rule w p)
    (h : Lost rule w (last - (ply + 1)) (b.put p w)) : Won rule w (last - ply) b := by
  cases e : last - (ply + 1) <;> rw [e] at h
  · simp [Lost] at h
  · rw [show last - ply = last - (ply + 1) + 1 by omega, Won, e]
    exact ⟨p, legal, .inr h⟩

theorem Lost.of_answered {last ply b} (pass : Won rule w (last - (ply + 1)) b)
    (stones : ∀ r, Answered rule w (last - (ply + 1)) b r) : Lost rule w (last - ply) b := by
  have : last - (ply + 1) ≠ 0 := fun e => by simp [e, Won] at pass
  rw [show last - ply = last - (ply + 1) + 1 by omega, Lost]
  exact ⟨pass, stones⟩

private theorem through (m : Symmetry) (size n) : ∀ b : Board,
    (Won rule w n b → Won rule w n (b.through m size)) ∧
    (Lost rule w n b → Lost rule w n (b.through m size)) := by
  induction n with
  | zero => simp [Won, Lost]
  | succ n ih =>
    intro b
    simp only [Won, Lost, Board.through_isLegal, Board.through_wins, Board.through_put]
    refine ⟨fun ⟨p, legal, h⟩ => ⟨m.inverse.apply size p, ?_⟩, fun ⟨pass, stones⟩ => ?_⟩
    · rw [m.apply_inverse]
      exact ⟨legal, h.imp id (ih _).2⟩
    · exact ⟨(ih b).1 pass, fun p legal => (stones _ legal).imp id (ih _).1⟩

/-- In a symmetric position, a reply is as good as its mirror image. -/
theorem Answered.of_image {n} {b : Board} {r} {m : Symmetry} {size} (same : b.through m size = b)
    (h : Answered rule w n b (m.apply size r)) : Answered rule w n b r := by
  rw [← same, Answered, Board.through_isLegal, Board.through_wins, Board.through_put]
  exact fun legal => (h legal).imp id (through m size n _).1

def Board.HasSize (b : Board) (size : Nat) : Prop :=
  ∀ p, b p = .free → p.isOn size

theorem Board.HasSize.put {b : Board} {size} (h : b.HasSize size) (p c) : (b.put p c).HasSize size := by
  grind [HasSize, Board.put]

private theorem Won.not_full {n b size} (h : Won rule w n b) (on : b.HasSize size) :
    b.isFull size = false := by
  cases n <;> simp only [Won] at h
  obtain ⟨p, ⟨free, _⟩, _⟩ := h
  simpa [Board.isFull] using ⟨p, on p free, free⟩

private theorem Lost.not_full {n b size} (h : Lost rule w n b) (on : b.HasSize size) :
    b.isFull size = false := by
  cases n <;> simp only [Lost] at h
  exact h.1.not_full on

theorem winsWithin_of_forced {size} (n : Nat) : ∀ b : Board, b.HasSize size →
    (Won rule w n b → ∀ passed, WinsWithin w n (.goesOn ⟨rule, size, b, w, passed⟩)) ∧
    (Lost rule w n b → WinsWithin w n (.goesOn ⟨rule, size, b, w.other, false⟩)) := by
  induction n with
  | zero => simp [Won, Lost]
  | succ n ih =>
    intro b on
    simp only [Won, Lost, WinsWithin, if_true, Color.other_ne, if_false]
    constructor
    · rintro ⟨p, ⟨free, legal⟩, h⟩ passed
      refine ⟨.place p, ?_⟩
      by_cases wins : b.wins rule w p
      · simp [Position.play, free, wins, WinsWithin]
      · have lost := h.resolve_left wins
        simpa [Position.play, free, wins, legal, lost.not_full (on.put p w)]
          using (ih _ (on.put p w)).2 lost
    · rintro ⟨pass, stones⟩ (_ | p)
      · simpa [Position.play] using (ih b on).1 pass true
      · by_cases free : b p = .free
        · cases foul : b.isFoul rule w.other p
          · obtain ⟨quiet, won⟩ := stones p ⟨free, foul⟩
            simpa [Position.play, free, foul, quiet, won.not_full (on.put p _)]
              using (ih _ (on.put p _)).1 won false
          · have : b.wins rule w.other p = false := by grind [Board.not_foul_of_wins]
            simp [Position.play, free, foul, this, WinsWithin]
        · simp [Position.play, free, WinsWithin]

end Goren
