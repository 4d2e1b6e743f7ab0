import Goren.Grid
/-!
All that the checkers ask about one line through a stone. It is worked out from the rules the first
time that such a line is met, and looked up from then on.
-/
namespace Goren

/-- The five points from `s` on could all become stones of `c`. -/
def Line.isOpen (l : Line) (c : Color) (s : Int) : Bool :=
  ∀ i ∈ span s 5, l i = .free ∨ l i = .stone c

def Line.frees (l : Line) (s : Int) : Nat :=
  (span 0 5).countP fun i => l (s + i) = .free

/-- Where the windows begin that `c` would win by filling one point. -/
def Line.fours (l : Line) (rule : Rule) (c : Color) : List Int :=
  (starts 5).filter fun s => l.isOpen c s && l.frees s == 1 && rule.accepts c (l (s - 1)) (l (s + 5))

/-- The free points of the windows that can take `n` more stones of `c`, and no more, short of a four. -/
def Line.tight (l : Line) (c : Color) (n : Nat) : List Int :=
  let windows := (starts 5).filter fun s => l.isOpen c s && l.frees s - 2 == n
  (span (-4) 9).filter fun i => l i = .free && windows.any fun s => s ≤ i ∧ i < s + 5

structure Look where
  wins : Bool
  /-- Black's foul in this line alone. -/
  isFoul : Bool
  hasFour : Bool
  extensions : List Int
  /-- The stone makes a threat to win at once. -/
  threatens : Bool
  /-- Where it does. -/
  fivePoints : List Int
  tight0 : List Int
  tight1 : List Int
  tight2 : List Int

def Look.of (rule : Rule) (c : Color) (l : Line) : Look where
  wins := l.wins rule c
  isFoul := l.hasOverline || l.hasTwoFours
  hasFour := l.hasFour
  extensions := l.extensions
  threatens := !(l.fours rule c).isEmpty
  fivePoints := (l.fours rule c).flatMap fun s => (span s 5).filter (l · = .free)
  tight0 := l.tight c 0
  tight1 := l.tight c 1
  tight2 := l.tight c 2

/-- The values of `f`, each computed when it is first asked for. -/
structure Table {α : Type} (f : Nat → Nat → α) where
  rows : Array (Thunk (Array (Thunk α)))
  rows_eq : ∃ n, rows = .ofFn (n := n) fun i => .mk fun _ => .ofFn (n := n) fun j => .mk fun _ => f i j

def Table.new {α} (f : Nat → Nat → α) : Table f := ⟨_, 1024, rfl⟩

@[inline] def Table.get {α} {f : Nat → Nat → α} (t : Table f) (i j : Nat) : α :=
  if hi : i < t.rows.size then
    let row := t.rows[i].get
    if hj : j < row.size then row[j].get else f i j
  else f i j

theorem Table.get_eq {α} {f : Nat → Nat → α} (t : Table f) (i j) : t.get i j = f i j := by
  obtain ⟨_, _, rfl⟩ := t
  simp [get, Thunk.get]

/-- A table for each colour. -/
structure Tables (rule : Rule) where
  black : Table fun i j => Look.of rule .black (.ofCodes .black i j)
  white : Table fun i j => Look.of rule .white (.ofCodes .white i j)

def Tables.new (rule : Rule) : Tables rule := ⟨.new _, .new _⟩

variable {rule : Rule} {size : Nat}

@[inline] def Tables.lookAt (t : Tables rule) (g : Grid size) (j : Nat) (c : Color) (d : Direction) : Look :=
  let behind := g.behind j d.stride
  let ahead := g.ahead j d.stride
  match c with
  | .black => t.black.get behind ahead
  | .white => t.white.get behind ahead

theorem Tables.lookAt_eq (t : Tables rule) (g : Grid size) {p : Point} (on : p.isOn size) (c d) :
    t.lookAt g p.index c d = .of rule c (g.board.line p c d) := by
  cases c <;> simp only [lookAt, Table.get_eq, g.line_eq on]

/-- The four lines through a stone. -/
structure Star where
  across : Look
  up : Look
  rising : Look
  falling : Look

@[inline] def Star.ofFn (f : Direction → Look) : Star := ⟨f .across, f .up, f .rising, f .falling⟩

@[inline] def Star.get (s : Star) : Direction → Look
  | .across => s.across | .up => s.up | .rising => s.rising | .falling => s.falling

@[inline] def Star.any (s : Star) (f : Look → Bool) : Bool :=
  f s.across || f s.up || f s.rising || f s.falling

@[inline] def Star.inTwo (s : Star) (f : Look → Bool) : Bool :=
  2 ≤ (f s.across).toNat + (f s.up).toNat + (f s.rising).toNat + (f s.falling).toNat

theorem Star.any_eq (s : Star) (f) : s.any f = directions.any fun d => f (s.get d) := by
  simp [any, directions, get, Bool.or_assoc]

theorem Star.inTwo_eq (s : Star) (f) : s.inTwo f = inTwoLines fun d => f (s.get d) := by
  simp only [inTwo, inTwoLines, directions, List.countP_cons, get]
  cases f s.across <;> cases f s.up <;> cases f s.rising <;> cases f s.falling <;> rfl

def Tables.star (t : Tables rule) (g : Grid size) (p : Point) (c : Color) : Star :=
  if p.isOn size then
    let j := p.index
    ⟨t.lookAt g j c .across, t.lookAt g j c .up, t.lookAt g j c .rising, t.lookAt g j c .falling⟩
  else .ofFn fun d => .of rule c (g.board.line p c d)

theorem Tables.star_get (t : Tables rule) (g : Grid size) (p c d) :
    (t.star g p c).get d = .of rule c (g.board.line p c d) := by
  unfold star
  split
  · cases d <;> exact t.lookAt_eq g ‹_› c _
  · cases d <;> rfl

theorem Tables.star_wins (t : Tables rule) (g : Grid size) (p c) :
    (t.star g p c).any (·.wins) = g.board.wins rule c p := by
  rw [Bool.eq_iff_iff]
  simp [Star.any_eq, star_get, Look.of, Board.wins]

end Goren
