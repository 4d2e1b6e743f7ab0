import Goren.Draw.Check
import Goren.Win.Sound
/-! The checker, and the theorem about it. -/
namespace Goren

inductive Evidence
  | win (strategy : Win.Strategy)
  | draw (certificate : Draw.Certificate)

/-- They are made once, and serve all the proofs of a file. -/
def tables : (rule : Rule) → Tables rule
  | .freestyle => .new .freestyle
  | .standard => .new .standard
  | .renju => .new .renju
  | .caro => .new .caro
  | .caroOverline => .new .caroOverline

def check (setup : Setup) (evidence : Evidence) : Except Refusal Claim :=
  if isOpen : setup.isOpen then
    have small := (of_decide_eq_true isOpen).2.1
    match evidence with
    | .win strategy => (Win.check setup small (tables _) strategy).map (.wins strategy.winner)
    | .draw certificate => (Draw.check setup small (tables _) certificate).map fun _ => .draw
  else .error ⟨[], .notOpen⟩

/-- Whatever the evidence is, a claim that `check` returns is true under the rules. -/
theorem check_sound (setup : Setup) (evidence : Evidence) (claim : Claim)
    (accepted : check setup evidence = .ok claim) : claim.IsTrueOf setup := by
  unfold check at accepted
  split at accepted <;> rename_i isOpen
  · cases evidence <;> dsimp only at accepted
    · generalize won : Win.check _ _ _ _ = result at accepted
      cases result <;> cases accepted
      exact ⟨isOpen, Win.check_sound won⟩
    · generalize Draw.check _ _ _ _ = result at accepted
      obtain _ | ⟨⟨drawn⟩⟩ := result <;> cases accepted
      exact ⟨isOpen, drawn⟩
  · cases accepted

-- The build fails if the proof rests on anything but Lean's own three axioms.
/-- info: 'Goren.check_sound' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms check_sound

end Goren
