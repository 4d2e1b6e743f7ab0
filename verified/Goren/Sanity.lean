import Goren.Basic
/-!
Evidence that the rules say what they are meant to. The checker needs none of it.
-/
namespace Goren

/-! ## The claims exclude each other -/

theorem not_both_win (n : Nat) : ∀ m game c, WinsWithin c n game → ¬WinsWithin c.other m game := by
  induction n with
  | zero => intro m game c; cases game <;> simp +contextual [WinsWithin]
  | succ n ih =>
    rintro m (_ | _ | now) c
    · simp +contextual [WinsWithin]
    · simp [WinsWithin]
    obtain _ | m := m
    · simp [WinsWithin]
    by_cases turn : now.toMove = c
    · simp only [WinsWithin, turn, Color.ne_other, if_true, if_false]
      exact fun ⟨move, wins⟩ all => ih m _ c wins (all move)
    · simp only [WinsWithin, Color.eq_other turn, Color.other_ne, if_true, if_false]
      exact fun all ⟨move, wins⟩ => ih m _ c (all move) wins

theorem winner_cannot_lose {c n game} (h : WinsWithin c n game) : CannotLose c game :=
  fun m => not_both_win n m game c h

/-! ## `levels` is no limit -/

private theorem foulTo_deeper (n : Nat) : ∀ (m) (b : Board) (p) (frees : List Point),
    (∀ q, b q = .free → q ∈ frees) → b p = .free → frees.length ≤ n → n ≤ m → b.foulTo p m = b.foulTo p n := by
  induction n with
  | zero => intro _ _ p frees all free short; have := all p free; simp_all
  | succ n ih =>
    intro m b p frees all free short le
    obtain ⟨m, rfl⟩ : ∃ k, m = k + 1 := ⟨m - 1, by omega⟩
    simp only [Board.foulTo]
    congr 3
    funext d
    rw [Bool.eq_iff_iff, List.any_eq_true, List.any_eq_true]
    refine exists_congr fun i => and_congr_right fun mem => ?_
    rw [ih m _ _ (frees.erase p) (by grind [Board.put]) (Board.extension_free mem)
      (by rw [List.length_erase_of_mem (all p free)]; omega) (by omega)]

/-- On a board of up to 26x26, to test threes more deeply changes no verdict. -/
theorem levels_suffice {b : Board} {p depth} (small : ∀ q, b q = .free → q.isOn 26) (free : b p = .free)
    (more : levels ≤ depth) : b.foulTo p depth = b.foulTo p levels :=
  foulTo_deeper levels depth b p (points 26) (by simpa using small) free (by decide +kernel) more

/-! ## A line holds one three at most -/

/-- A stone of one straight four that an extension would make is a stone of any other. -/
theorem one_three {l : Line} {s t gap i} (hs : s ∈ starts 4) (ht : t ∈ starts 4) (three : l.lacksOnly s 4 gap)
    (ends : ∀ j ∈ [t - 2, t - 1, t + 4, t + 5], l j ≠ .stone .black)
    (inside : i ∈ span s 4) (stone : l i = .stone .black) : i ∈ span t 4 := by
  have ⟨_, _, stones⟩ := of_decide_eq_true three
  simp only [List.forall_mem_cons, mem_span, mem_starts] at *
  have := stones (t - 2); have := stones (t - 1); have := stones (t + 4); have := stones (t + 5)
  grind

/-! ## The table of fouls in docs/rules.md, worked out by Lean's kernel -/

private def at_ (column : Char) (row : Int) : Point := ⟨column.toNat - 'a'.toNat, row - 1⟩

private def isFoul (black : List Point) (p : Point) : Bool :=
  (Setup.board ⟨.renju, 15, black, [], .black, false⟩).isFoul .renju .black p

example : isFoul [at_ 'f' 8, at_ 'g' 8, at_ 'h' 9, at_ 'h' 10] (at_ 'h' 8) := by decide +kernel

example : isFoul [at_ 'e' 8, at_ 'g' 8, at_ 'i' 8, at_ 'k' 8] (at_ 'h' 8) := by decide +kernel

example : !isFoul [at_ 'a' 8, at_ 'b' 8, at_ 'c' 9, at_ 'c' 10] (at_ 'c' 8) := by decide +kernel

example : !isFoul [at_ 'e' 8, at_ 'f' 8, at_ 'h' 9, at_ 'h' 10, at_ 'g' 5, at_ 'g' 6, at_ 'g' 7] (at_ 'h' 8) := by
  decide +kernel

example : !isFoul ([6, 7, 9, 10].map (at_ 'h') ++ ['e', 'f', 'g', 'i', 'j'].map (at_ · 8)) (at_ 'h' 8) := by
  decide +kernel

end Goren
