/-! What a plan promises, as a game on sets with no board in view. See "Plans" in docs/proofs.md. -/
namespace Goren.Draw

/-- The attacker is to move and all of `zone` is free. For so many rounds the defender, who plays only
there or passes, can see to it that each target has one of its stones or a free point of the zone. -/
def Blocks {α : Type} : Nat → (zone : α → Prop) → (targets : (α → Prop) → Prop) → Prop
  | 0, zone, targets => ∀ T, targets T → ∃ p, T p ∧ zone p
  | n + 1, zone, targets => ∀ attack, ∃ block : Option α,
    (∀ p, block = some p → zone p ∧ p ≠ attack) ∧
    Blocks n (fun p => zone p ∧ p ≠ attack ∧ block ≠ some p) fun T => targets T ∧ ∀ p, block = some p → ¬T p

variable {α β : Type} {n : Nat} {Z Z' : α → Prop} {F F' : (α → Prop) → Prop}

/-- The defender takes `f p` for `p`. This serves mirrors and swaps. -/
theorem Blocks.map (f : α → β) (back : β → α) {Y : β → Prop} {G : (β → Prop) → Prop} (h : Blocks n Z F)
    (zone : ∀ p, Z p → Y (f p) ∧ back (f p) = p)
    (targets : ∀ S, G S → ∃ T, F T ∧ ∀ p, T p → Z p → S (f p)) : Blocks n Y G := by
  induction n generalizing Z F Y G with
  | zero =>
    intro S hS
    have ⟨T, hT, within⟩ := targets S hS
    have ⟨p, a, b⟩ := h T hT
    exact ⟨f p, within p a b, (zone p b).1⟩
  | succ n ih =>
    intro attack
    have ⟨block, legal, next⟩ := h (back attack)
    refine ⟨block.map f, by cases block <;> grind, ih next (by cases block <;> grind) fun S ⟨hS, missed⟩ => ?_⟩
    have ⟨T, hT, within⟩ := targets S hS
    exact ⟨T, ⟨hT, by cases block <;> grind⟩, fun p a b => within p a b.1⟩

theorem Blocks.weaken (h : Blocks n Z F) (zone : ∀ p, Z p → Z' p) (targets : ∀ T, F' T → F T) : Blocks n Z' F' :=
  h.map id id (fun p hp => ⟨zone p hp, rfl⟩) fun T hT => ⟨T, targets T hT, fun _ a _ => a⟩

theorem Blocks.shorter (h : Blocks (n + 1) Z F) [Inhabited α] : Blocks n Z F := by
  induction n generalizing Z F with
  | zero =>
    intro T hT
    have ⟨block, legal, next⟩ := h default
    by_cases missed : ∀ p, block = some p → ¬T p
    · exact (next T ⟨hT, missed⟩).imp fun _ => .imp id And.left
    · grind
  | succ n ih => exact fun attack => (h attack).imp fun _ => .imp id ih

/-- Points of the zone that the defender has already do no harm. -/
theorem Blocks.own (owned : α → Prop) (h : Blocks n Z F) :
    Blocks n (fun p => Z p ∧ ¬owned p) fun T => F T ∧ ∀ p, T p → Z p → ¬owned p := by
  induction n generalizing Z F with
  | zero => exact fun T ⟨hT, apart⟩ => (h T hT).imp fun p ⟨a, b⟩ => ⟨a, b, apart p a b⟩
  | succ n ih =>
    intro attack
    have ⟨block, legal, next⟩ := h attack
    by_cases has : ∃ p, block = some p ∧ owned p
    · exact ⟨none, by simp, (ih next).weaken (by grind) (by grind)⟩
    · exact ⟨block, by grind, (ih next).weaken (by grind) (by grind)⟩

theorem Blocks.empty : Blocks n Z fun _ => False := by
  induction n generalizing Z with
  | zero => exact fun _ => False.elim
  | succ n ih => exact fun _ => ⟨none, by simp, ih.weaken (fun _ => id) fun _ => And.left⟩

/-- Each attack is answered in its own part. -/
theorem Blocks.join [Inhabited α] (a : Blocks n Z F) (b : Blocks n Z' F') (apart : ∀ p, Z p → ¬Z' p) :
    Blocks n (fun p => Z p ∨ Z' p) fun T => F T ∨ F' T := by
  induction n generalizing Z F Z' F' with
  | zero =>
    rintro T (hT | hT)
    · exact (a T hT).imp fun _ => .imp id .inl
    · exact (b T hT).imp fun _ => .imp id .inr
  | succ n ih =>
    intro attack
    by_cases Z attack
    · have ⟨block, legal, next⟩ := a attack
      refine ⟨block, fun p h => (legal p h).imp .inl id, (ih next b.shorter fun p h => apart p h.1).weaken ?_ ?_⟩
      · clear ih a b next
        grind
      · exact fun T ⟨h, missed⟩ => h.imp (⟨·, missed⟩) id
    · have ⟨block, legal, next⟩ := b attack
      refine ⟨block, fun p h => (legal p h).imp .inr id, (ih a.shorter next fun p h h' => apart p h h'.1).weaken ?_ ?_⟩
      · clear ih a b next
        grind
      · exact fun T ⟨h, missed⟩ => h.imp id (⟨·, missed⟩)

/-- Each attack misses some block and the zone of the plan that follows it. -/
theorem Blocks.choice [Inhabited α]
    (h : ∀ attack, ∃ block Y G, Blocks n Y G ∧ (∀ p, p = block ∨ Y p → Z p ∧ p ≠ attack) ∧
      ∀ T, F T → T block ∨ G T) : Blocks n Z F := by
  refine .shorter fun attack => ?_
  have ⟨block, Y, G, plan, zone, targets⟩ := h attack
  exact ⟨some block, by grind, (plan.own (· = block)).weaken (by grind) (by grind)⟩

end Goren.Draw
