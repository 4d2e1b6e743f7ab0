import Goren.Draw.Safe
/-! The test for a *possible foul* in docs/proofs.md, and why a point that passes it stays legal. -/
namespace Goren.Draw

private def hasRoom (l : Line) (i : Int) : Bool := l i = .free || l i = .stone .black

/-- Of the `count` points from `s` on, all are black but for one that may be free. -/
private def nearly (l : Line) (s : Int) (count : Nat) : Bool :=
  (span s count).any fun gap => hasRoom l gap && (span s count).all fun i => i = gap || l i = .stone .black

private def fours (l : Line) : List Int := (starts 5).filter (nearly l · 5)

private def mayBeThree (l : Line) : Bool :=
  (starts 4).any fun s => hasRoom l (s - 1) && hasRoom l (s + 4) && nearly l s 4

def Defence.mayBeFoul (x : Defence) (b : Board) (zone : Point → Bool) (p : Point) : Bool :=
  let darkest : Board := fun q => if b q = .free && zone q then .stone .black else b q
  let line := darkest.line p .black
  x.rule = .renju && x.c = .black &&
    (directions.any (fun d =>
      let fours := fours (line d)
      (line d).hasOverline || fours.any fun s => fours.any (s + 2 ≤ ·)) ||
    inTwoLines (fun d => !(fours (line d)).isEmpty) || inTwoLines fun d => mayBeThree (line d))

private def Darker (dark l : Line) : Prop :=
  ∀ i, (l i = .stone .black → dark i = .stone .black) ∧ (l i = .free → hasRoom dark i)

private theorem Darker.nearly {dark l s n gap} (h : Darker dark l) (lacks : l.lacksOnly s n gap) :
    nearly dark s n := by
  have ⟨mem, free, stones⟩ := of_decide_eq_true lacks
  refine List.any_eq_true.2 ⟨gap, mem, ?_⟩
  simp only [(h gap).2 free, Bool.true_and, List.all_eq_true]
  exact fun i mem => by have := (h i).1; have := stones i mem; grind

private theorem Darker.four {dark l s} (h : Darker dark l) (mem : s ∈ starts 5) (four : l.hasFourFrom s) :
    s ∈ fours dark :=
  have ⟨⟨_, _, lacks⟩, _⟩ := of_decide_eq_true four
  List.mem_filter.2 ⟨mem, h.nearly lacks⟩

theorem Defence.mayPlay_of {x : Defence} {b : Board} {zone : Point → Bool}
    (h : ∀ p, b p = .free → zone p → x.mayBeFoul b zone p = false) : x.MayPlay b (zone ·) := by
  refine fun later reached p inside free => Bool.eq_false_iff.2 fun foul => ?_
  refine Bool.eq_false_iff.1 (h p (by have := reached p; grind) inside) ?_
  simp only [Board.isFoul, Bool.and_eq_true, decide_eq_true_eq] at foul
  obtain ⟨⟨renju, black⟩, foul⟩ := foul
  simp only [mayBeFoul, renju, black, decide_true, Bool.true_and]
  generalize darkest : Board.line _ p .black = line
  have darker (d) : Darker (line d) (later.line p .black d) := fun i => by
    have := reached (p.step d i)
    simp only [← darkest, hasRoom, Board.line]
    grind [Color.other]
  generalize levels = n at foul
  cases n <;> simp only [Board.foulTo, Bool.false_eq_true, Bool.and_eq_true, Bool.or_eq_true] at foul ⊢
  refine foul.2.imp (.imp (fun alone => ?_) (inTwoLines_mono fun d four => ?_)) (inTwoLines_mono fun d three => ?_)
  · simp only [List.any_eq_true, Bool.or_eq_true] at alone ⊢
    refine alone.imp fun d => .imp id (.imp (fun six => ?_) fun two => ?_)
    · have ⟨s, mem, stones⟩ := of_decide_eq_true six
      exact decide_eq_true ⟨s, mem, fun i mem => (darker d i).1 (stones i mem)⟩
    · have ⟨s, hs, t, ht, apart, one, other⟩ := of_decide_eq_true two
      exact ⟨s, (darker d).four hs one, t, (darker d).four ht other, decide_eq_true apart⟩
  · have ⟨s, mem, four⟩ := of_decide_eq_true four
    simpa using List.ne_nil_of_mem ((darker d).four mem four)
  · have ⟨i, mem, _⟩ := List.any_eq_true.1 three
    have ⟨s, mem, lacks, before, _, after, _⟩ := of_decide_eq_true (List.mem_filter.1 mem).2
    exact List.any_eq_true.2 ⟨s, mem, by simp [(darker d _).2 before, (darker d _).2 after, (darker d).nearly lacks]⟩

end Goren.Draw
