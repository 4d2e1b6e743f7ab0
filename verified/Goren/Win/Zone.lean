import Goren.Win.Near
/-! The tolerances of the points, a byte for each. They only ever fall. -/
namespace Goren

abbrev Zone := ByteArray

/-- With `depth` passes open. Three extra stones are the most, since a fourth could make a four. -/
def Zone.tolerance (z : Zone) (size depth : Nat) : Tolerance := fun p =>
  if p.isOn size then min (min depth 3) (z.get! p.index).toNat else 0

def Zone.Below (z earlier : Zone) : Prop := ∀ j, (z.get! j).toNat ≤ (earlier.get! j).toNat

variable {z y x : Zone} {size depth : Nat}

theorem Zone.Below.refl : z.Below z := fun _ => Nat.le_refl _

theorem Zone.Below.trans (a : z.Below y) (b : y.Below x) : z.Below x := fun j => Nat.le_trans (a j) (b j)

theorem Zone.Below.tolerance (h : z.Below y) (p) : z.tolerance size depth p ≤ y.tolerance size depth p := by
  have := h p.index
  grind [Zone.tolerance]

theorem Zone.tolerance_le (p) : z.tolerance size depth p ≤ min depth 3 := by
  grind [tolerance]

@[inline] def Zone.lower (z : Zone) (j n : Nat) : Zone :=
  if (z.get! j).toNat ≤ n then z else z.set! j n.toUInt8

private theorem lower_spec (z : Zone) (j n) : (z.lower j n).Below z ∧ ((z.lower j n).get! j).toNat ≤ n := by
  unfold Zone.lower
  split
  · exact ⟨.refl, ‹_›⟩
  · have : j < z.size := Nat.lt_of_not_le fun h => by simp [get!_beyond h] at *
    have : n.toUInt8.toNat ≤ n := by simp [Nat.mod_le]
    simp only [Zone.Below, get!_set!]
    grind

/-- Lowers the tolerance of each item's point to its bound. -/
@[specialize] def Zone.limit {α} (point : α → Point) (bound : α → Nat) : List α → Zone → Zone
  | [], z => z
  | a :: rest, z => limit point bound rest (z.lower (point a).index (bound a))

theorem Zone.limit_spec {α} (point : α → Point) (bound) (items : List α) (z : Zone) :
    (limit point bound items z).Below z ∧
    ∀ size depth, ∀ a ∈ items, (limit point bound items z).tolerance size depth (point a) ≤ bound a := by
  induction items generalizing z with
  | nil => exact ⟨.refl, by simp⟩
  | cons a rest ih =>
    have ⟨below, low⟩ := lower_spec z (point a).index (bound a)
    have ⟨later, others⟩ := ih (z.lower (point a).index (bound a))
    refine ⟨later.trans below, fun size depth => List.forall_mem_cons.2 ⟨?_, others size depth⟩⟩
    exact Nat.le_trans (later.tolerance _) (by grind [tolerance])

/-- Puts the points into the zone of every open pass. -/
@[inline] def Zone.add (z : Zone) (depth : Nat) (ps : List Point) : Zone :=
  if depth = 0 then z else limit id (fun _ => 0) ps z

theorem Zone.add_spec (z : Zone) (size depth ps) :
    (z.add depth ps).Below z ∧ ∀ p ∈ ps, (z.add depth ps).tolerance size depth p = 0 := by
  unfold add
  split
  · exact ⟨.refl, by simp [tolerance, *]⟩
  · exact (limit_spec ..).imp id fun h p mem => Nat.le_zero.1 (h size depth p mem)

def elevenSteps : List Int := span (-5) 11

def starsOf (centres : List Point) : List Point :=
  centres.flatMap fun p => directions.flatMap fun d => elevenSteps.map (p.step d)

theorem mem_starsOf {centres p} (mem : p ∈ centres) (d) {i : Int} (lo : -5 ≤ i) (hi : i ≤ 5) :
    p.step d i ∈ starsOf centres := by
  simp only [starsOf, elevenSteps, List.mem_flatMap, List.mem_map, mem_span]
  exact ⟨p, mem, d, mem_directions d, i, by omega, rfl⟩

@[inline] private def tightenTo (z : Zone) (depth n : Nat) (r : Point) (d : Direction) (steps : List Int) : Zone :=
  if depth ≤ n then z else .limit (r.step d) (fun _ => n) steps z

private theorem tightenTo_spec (z : Zone) (size depth n r d steps) :
    (tightenTo z depth n r d steps).Below z ∧
    ∀ i ∈ steps, (tightenTo z depth n r d steps).tolerance size depth (r.step d i) ≤ n := by
  unfold tightenTo
  split
  · exact ⟨.refl, fun _ _ => Nat.le_trans (Zone.tolerance_le _) (by omega)⟩
  · exact (Zone.limit_spec ..).imp id fun h => h size depth

/-- Rule 3, in one line through the loser's stone `r`. -/
def Zone.tighten (z : Zone) (depth : Nat) (r : Point) (d : Direction) (look : Look) : Zone :=
  tightenTo (tightenTo (tightenTo z depth 0 r d look.tight0) depth 1 r d look.tight1) depth 2 r d look.tight2

theorem Zone.tighten_spec (z : Zone) (size depth r d rule c l) :
    let after := z.tighten depth r d (.of rule c l)
    after.Below z ∧ ∀ n < 3, ∀ i ∈ l.tight c n, after.tolerance size depth (r.step d i) ≤ n := by
  have ⟨b0, h0⟩ := tightenTo_spec z size depth 0 r d (l.tight c 0)
  have ⟨b1, h1⟩ := tightenTo_spec (tightenTo z depth 0 r d (l.tight c 0)) size depth 1 r d (l.tight c 1)
  have ⟨b2, h2⟩ := tightenTo_spec
    (tightenTo (tightenTo z depth 0 r d (l.tight c 0)) depth 1 r d (l.tight c 1)) size depth 2 r d (l.tight c 2)
  refine ⟨b2.trans (b1.trans b0), fun n _ i mem => ?_⟩
  obtain rfl | rfl | rfl : n = 0 ∨ n = 1 ∨ n = 2 := by omega
  · exact Nat.le_trans ((b2.trans b1).tolerance _) (h0 i mem)
  · exact Nat.le_trans (b2.tolerance _) (h1 i mem)
  · exact h2 i mem

variable {rule : Rule}

/-- Rule 3 for the windows through some stones of `c`. Nothing comes back if `c` can win in one. -/
def Zone.settle (t : Tables rule) (g : Grid size) (c : Color) (depth : Nat) : List Point → Zone → Option Zone
  | [], z => some z
  | r :: rest, z =>
    let star := t.star g r c
    if star.any (·.threatens) then none else
    settle t g c depth rest <| if depth = 0 then z else
      (((z.tighten depth r .across star.across).tighten depth r .up star.up).tighten
        depth r .rising star.rising).tighten depth r .falling star.falling

theorem Zone.settle_spec {t : Tables rule} {g : Grid size} {c recent} {after : Zone}
    (h : settle t g c depth recent z = some after) (calm : Calm rule c (z.tolerance size depth) g.board recent) :
    after.Below z ∧ Calm rule c (after.tolerance size depth) g.board [] := by
  induction recent generalizing z with
  | nil => cases h; exact ⟨.refl, calm⟩
  | cons r rest ih =>
    simp only [settle] at h
    split at h <;> rename_i quiet
    · cases h
    generalize hy : (if depth = 0 then z else _) = y at h
    have ⟨below, tight⟩ : y.Below z ∧ ∀ d, ∀ n < 3, ∀ i ∈ (g.board.line r c d).tight c n,
        y.tolerance size depth (r.step d i) ≤ n := by
      split at hy
      · exact ⟨hy ▸ .refl, by simp [tolerance, *]⟩
      have step (z : Zone) (d) := t.star_get g r c d ▸ z.tighten_spec size depth r d rule c (g.board.line r c d)
      generalize t.star g r c = star at step hy
      have ⟨b1, h1⟩ := step z .across
      have ⟨b2, h2⟩ := step (z.tighten depth r .across star.across) .up
      have ⟨b3, h3⟩ := step ((z.tighten depth r .across star.across).tighten depth r .up star.up) .rising
      have ⟨b4, h4⟩ := step (((z.tighten depth r .across star.across).tighten depth r .up star.up).tighten
        depth r .rising star.rising) .falling
      subst hy
      refine ⟨b4.trans (b3.trans (b2.trans b1)), fun d n small i mem => ?_⟩
      cases d
      · exact Nat.le_trans ((b4.trans (b3.trans b2)).tolerance _) (h1 n small i mem)
      · exact Nat.le_trans ((b4.trans b3).tolerance _) (h2 n small i mem)
      · exact Nat.le_trans (b4.tolerance _) (h3 n small i mem)
      · exact h4 n small i mem
    refine (ih h fun a d => ?_).imp (·.trans below) id
    obtain ⟨q, mem, inside, stone⟩ | old := calm a d
    · obtain rfl | mem := List.mem_cons.1 mem
      · refine .inr (.of_line stone inside (fun p => Nat.le_trans (tolerance_le p) (by omega)) ?_ (tight d))
        simp [Star.any_eq, t.star_get, Look.of] at quiet
        exact quiet d
      · exact .inl ⟨q, mem, inside, stone⟩
    · exact .inr (old.mono below.tolerance)

end Goren
