import Goren.Draw.Bits
import Goren.Draw.Blocking
/-! The four ways to make a plan. A `Plan` carries its proof, so an unsound one cannot be made. -/
namespace Goren.Draw

/-- Points and windows by their numbers. -/
structure Layout where
  pointCount : Nat
  /-- The points of each window. -/
  parts : Array (List Nat)
  through : Cache (fun p => bitsBelow (fun w => p ∈ parts.getD w []) parts.size) := .new _ pointCount
  /-- For each point, the windows through it. -/
  windowsAt : Array (List Nat) :=
    .ofFn (n := pointCount) fun p => (List.range parts.size).filter (through.get p).testBit
  /-- For each window, those that share two points with it. -/
  neighbours : Array (List Nat) := parts.map fun part =>
    (part.flatMap (windowsAt.getD · [])).eraseDups.filter fun w => 2 ≤ (parts.getD w []).countP (· ∈ part)

variable {layout : Layout}

@[inline] def Layout.part (layout : Layout) (w : Nat) : List Nat := layout.parts.getD w []

theorem Layout.testBit_through (layout : Layout) (p w) : (layout.through.get p).testBit w ↔ p ∈ layout.part w := by
  by_cases h : w < layout.parts.size <;> simp [part, h]

/-- The sets of points that hold one of these windows. -/
def Layout.Targets (layout : Layout) (windows : Nat) (T : Nat → Prop) : Prop :=
  ∃ w, windows.testBit w ∧ ∀ p ∈ layout.part w, T p

structure Plan (layout : Layout) where
  zone : Nat
  windows : Nat
  sound : ∀ n, Blocks n (zone.testBit ·) (layout.Targets windows)

def Plan.empty : Plan layout :=
  ⟨0, 0, fun _ => Blocks.empty.weaken (fun _ => id) (by simp [Layout.Targets])⟩

def Plan.join (a b : Plan layout) : Option (Plan layout) :=
  if apart : a.zone &&& b.zone = 0 then
    some ⟨a.zone ||| b.zone, a.windows ||| b.windows, fun n => by
      have apart (p) : (a.zone &&& b.zone).testBit p = false := by simp only [apart, Nat.zero_testBit]
      refine ((a.sound n).join (b.sound n) (by simpa using apart)).weaken (by simp) fun T ⟨w, covered, within⟩ => ?_
      rw [Nat.testBit_or, Bool.or_eq_true] at covered
      exact covered.imp (⟨w, ·, within⟩) (⟨w, ·, within⟩)⟩
  else none

def Plan.choice : List (Nat × Plan layout) → Option (Plan layout)
  | [] => none
  | first :: rest =>
    let zone (e : Nat × Plan layout) := e.2.zone ||| bit e.1
    let windows (e : Nat × Plan layout) := e.2.windows ||| layout.through.get e.1
    if missed : common zone (zone first) rest = 0 then
      some ⟨union zone (zone first) rest, common windows (windows first) rest, fun n => .choice fun attack => by
        have ⟨e, mem, away⟩ : ∃ e ∈ first :: rest, (zone e).testBit attack = false := by
          have := congrArg (·.testBit attack) missed
          simp only [testBit_common, Nat.zero_testBit] at this
          grind
        refine ⟨e.1, _, _, e.2.sound n, fun p hp => ?_, fun T ⟨w, covered, within⟩ => ?_⟩
        · have : (zone e).testBit p := by simpa [zone, or_comm] using hp
          rw [testBit_union]
          grind
        · have : (windows e).testBit w := by rw [testBit_common] at covered; grind
          rw [Nat.testBit_or, Bool.or_eq_true, layout.testBit_through] at this
          exact this.symm.imp (within _) (⟨w, ·, within⟩)⟩
    else none

def Plan.pair (a b : Nat) : Option (Plan layout) := choice [(a, empty), (b, empty)]

/-- Also covers each of `more` that has all the zone's points of a covered window. -/
def Plan.widen (plan : Plan layout) (more : List Nat) : Plan layout where
  zone := plan.zone
  windows := union bit plan.windows <| more.filter fun w => (layout.neighbours.getD w []).any fun served =>
    plan.windows.testBit served && (layout.part served).all fun p => p ∈ layout.part w || !plan.zone.testBit p
  sound n := by
    refine (plan.sound n).map id id (fun _ h => ⟨h, rfl⟩) fun S ⟨w, covered, within⟩ => ?_
    have ⟨served, covered, inside⟩ : ∃ served, plan.windows.testBit served ∧
        ∀ p ∈ layout.part served, plan.zone.testBit p → p ∈ layout.part w := by
      simp only [testBit_union, Bool.or_eq_true, List.any_eq_true, List.mem_filter, testBit_bit,
        Bool.and_eq_true, List.all_eq_true] at covered
      obtain covered | ⟨_, ⟨-, served, -, covered, inside⟩, same⟩ := covered
      · exact ⟨w, covered, fun _ h _ => h⟩
      · exact ⟨served, covered, by grind⟩
    exact ⟨(· ∈ layout.part served), ⟨served, covered, fun _ => id⟩, fun p a b => within p (inside p a b)⟩

def Plan.swap (plan : Plan layout) (old new : Nat) : Option (Plan layout) :=
  if fits : plan.zone.testBit old ∧ ¬plan.zone.testBit new then
    let lost := without (layout.through.get old) (layout.through.get new)
    let kept : Plan layout := ⟨without plan.zone (bit old) ||| bit new, without plan.windows lost, fun n => by
      refine (plan.sound n).map (fun p => if p = old then new else p) (fun p => if p = new then old else p)
        (fun p _ => ?_) fun S ⟨w, covered, within⟩ => ?_
      · simp only [Nat.testBit_or, testBit_without, testBit_bit]
        grind
      · have := layout.testBit_through old w
        have := layout.testBit_through new w
        simp only [lost, testBit_without, Bool.and_eq_true] at covered
        exact ⟨(· ∈ layout.part w), ⟨w, covered.1, fun _ => id⟩, by grind⟩⟩
    some (kept.widen ((layout.windowsAt.getD old []).filter lost.testBit))
  else none

/-- A renaming of the points that takes windows to windows. -/
structure Renaming (layout : Layout) where
  forth : Nat → Nat
  back : Array Nat
  windowBack : Array Nat
  points : ∀ p < layout.pointCount, forth p < layout.pointCount ∧ back.getD (forth p) 0 = p
  windows : ∀ w < layout.parts.size, ∀ p ∈ layout.part (windowBack.getD w 0), forth p ∈ layout.part w

def Renaming.new (layout : Layout) (forth back : Nat → Nat) : Option (Renaming layout) :=
  let backs := Array.ofFn (n := layout.pointCount) (back ·)
  let all := bit layout.parts.size - 1
  let windowBack := layout.parts.map fun part => (common (layout.through.get <| back ·) all part).log2
  if points : ∀ p < layout.pointCount, forth p < layout.pointCount ∧ backs.getD (forth p) 0 = p then
    if windows : ∀ w < layout.parts.size, ∀ p ∈ layout.part (windowBack.getD w 0), forth p ∈ layout.part w then
      some ⟨forth, backs, windowBack, points, windows⟩
    else none
  else none

def Plan.mirror (plan : Plan layout) (r : Renaming layout) : Option (Plan layout) :=
  if small : plan.zone < bit layout.pointCount then
    some ⟨bitsBelow (fun p => plan.zone.testBit (r.back.getD p 0)) layout.pointCount,
      bitsBelow (fun w => plan.windows.testBit (r.windowBack.getD w 0)) layout.parts.size, fun n => by
      refine (plan.sound n).map r.forth (r.back.getD · 0) (fun p inside => ?_) fun S ⟨w, covered, within⟩ => ?_
      · have : 2 ^ p < 2 ^ layout.pointCount :=
          Nat.lt_of_le_of_lt (Nat.ge_two_pow_of_testBit inside) (Nat.one_shiftLeft _ ▸ small)
        have ⟨on, undone⟩ := r.points p ((Nat.pow_lt_pow_iff_right (by omega)).1 this)
        exact ⟨by rw [testBit_bitsBelow, undone, inside, decide_eq_true on]; rfl, undone⟩
      · rw [testBit_bitsBelow, Bool.and_eq_true, decide_eq_true_eq] at covered
        exact ⟨(· ∈ layout.part (r.windowBack.getD w 0)), ⟨_, covered.2, fun _ => id⟩,
          fun p mem _ => within _ (r.windows w covered.1 p mem)⟩⟩
  else none

end Goren.Draw
